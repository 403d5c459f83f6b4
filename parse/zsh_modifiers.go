package parse

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// modified applies a modifier such as :h, which takes the directory of a path.
func (x *expander) modified(items []string, modifier string) []string {
	changed := make([]string, len(items))
	for i, item := range items {
		trimmed := strings.TrimRight(item, "/")
		switch {
		case item != "" && !hole.Open(item) && slices.Contains([]string{"a", "A",
			"P"}, modifier): // the detectors resolve links
			changed[i] = paths.Resolve(x.at.dir, item)
		case hole.Uncounted(item):
			changed[i] = hole.Split
		case item == "" && modifier == "h":
			changed[i] = "."
		case !hole.None(item) || trimmed == "" || !x.spend(x.sc, 1):
			changed[i] = hole.Any
		case modifier == "h" && !strings.Contains(trimmed, "/"):
			changed[i] = "."
		case modifier == "h":
			changed[i] = item[:max(1, len(strings.TrimRight(trimmed[:strings.LastIndexByte(trimmed, '/')], "/")))]
		case modifier == "t":
			changed[i] = path.Base(item)
		case modifier == "r":
			changed[i] = strings.TrimSuffix(item, path.Ext(item))
		case modifier == "e":
			changed[i] = strings.TrimPrefix(path.Ext(item), ".")
		case modifier == "l":
			changed[i] = strings.ToLower(item)
		case modifier == "u":
			changed[i] = strings.ToUpper(item)
		default:
			changed[i] = hole.Any
		}
	}
	return changed
}

// withShortModifiers gives `$name:h` the modifiers that the parser has left in the text after it.
func withShortModifiers(parts []syntax.WordPart) []syntax.WordPart {
	isCopy := false
	for i := 0; i+1 < len(parts); i++ {
		p, isParameter := parts[i].(*syntax.ParamExp)
		if !isParameter || !p.Short {
			continue
		}
		whole, rest := *p, literalOf(parts[i+1])
		for len(rest) > 1 && rest[0] == ':' && strings.ContainsAny(rest[1:2], "htreluaAPcqQs&") {
			whole.Modifiers, rest = append(whole.Modifiers, &syntax.Lit{Value: rest[1:2]}), rest[2:]
		}
		if whole.Modifiers == nil {
			continue
		}
		if !isCopy { // a loop comes back to the same syntax
			parts, isCopy = slices.Clone(parts), true
		}
		parts[i], parts[i+1] = &whole, &syntax.Lit{Value: rest}
	}
	return parts
}

// flagged applies the flags of ${(flags)name} that split, join, change case or drop repeats.
// After any other, the value is not known.
func (x *expander) flagged(s selection, flags string, q quoting) selection {
	keepsEmpty := q != bare && strings.HasPrefix(flags, "@")
	for flags = strings.TrimPrefix(flags, "@"); flags != ""; {
		flag, separator := flags[0], "\n"
		flags = flags[1:]
		if (flag == 's' || flag == 'j') && flags != "" {
			closer := strings.NewReplacer("{", "}", "[", "]", "<", ">").Replace(flags[:1])
			separator, flags, _ = strings.Cut(flags[1:], closer)
		}
		switch text := x.charged(x.joined(s.items), bytesPerStep/8); {
		case !x.spend(x.sc, len(s.items)*len(separator)/bytesPerStep):
			return unknownList()
		case flag == 'j' || flag == 'F':
			s = oneText(strings.Join(s.items, separator))
		case (flag == 's' || flag == 'f') && separator != "":
			items := strings.Split(strings.ReplaceAll(text, hole.Any, hole.Split), separator)
			if !keepsEmpty {
				items = withoutEmptyItems(items)
			}
			s = selection{items: items, isList: true, spreads: true, isKnown: s.isKnown}
		case flag == 'z' && hole.None(text) && !strings.ContainsAny(text, "'\"\\$`;&|<>(){}#"): // plain shell words
			s = selection{items: strings.Fields(text), isList: true, spreads: true, isKnown: s.isKnown}
		case flag == 'L' || flag == 'U':
			s.items = x.modified(s.items, strings.ToLower(string(flag)))
		case flag == 'u' && hole.None(text):
			s.items = firstOfEach(s.items)
		default:
			x.distrust(text, x.at, x.sc) // (e) runs the substitutions in it
			return unknownList()
		}
	}
	return s
}

func firstOfEach(items []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
