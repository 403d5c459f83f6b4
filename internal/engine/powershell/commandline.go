package powershell

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/frontend"
)

// Launch is what the command line of pwsh or powershell asks for.
type Launch struct {
	// Code is to be run, unless File names a script or Stdin is set.
	Code, File string
	Stdin      bool
	Args       []argv.Word
	// Dir is the directory to start in, or "".
	Dir string
}

// ReadCommandLine reads the arguments of pwsh, or of Windows PowerShell if the program is "powershell".
func ReadCommandLine(program string, args []argv.Word) Launch {
	var l Launch
	for len(args) > 0 {
		name := strings.ToLower(strings.TrimLeft(args[0].Text, "-/"))
		isOption := name != "" && len(name) < len(args[0].Text) && !strings.ContainsAny(name, `/\. `)
		abbreviates := func(option string, letters int) bool {
			return len(name) >= letters && strings.HasPrefix(option, name)
		}
		switch rest := args[1:]; {
		case !isOption && program == "powershell":
			return l.command(args)
		case !isOption:
			return l.file(args)
		case abbreviates("command", 1):
			return l.command(rest)
		case abbreviates("file", 1):
			return l.file(rest)
		case len(rest) == 0:
			l.Stdin = !abbreviates("version", 1) && !abbreviates("help", 1)
			return l
		case name == "cwa", name == "commandwithargs":
			l.Code, l.Args = rest[0].Text, rest[1:]
			return l
		case name == "ec", abbreviates("encodedcommand", 1):
			l.Code = decoded(rest[0].Text)
			return l
		case name == "wd", abbreviates("workingdirectory", 2):
			l.Dir, args = frontend.Path(rest[0].Text), rest[1:]
		case slices.Contains([]string{"ep", "if", "of", "ea"}, name), abbreviates("executionpolicy", 2),
			abbreviates("windowstyle", 1),
			abbreviates("inputformat", 3), abbreviates("outputformat", 1), abbreviates("version", 1),
			abbreviates("configurationname", 6), abbreviates("settingsfile", 8), abbreviates("psconsolefile", 3):
			args = rest[1:] // past the value, too
		default:
			args = rest
		}
	}
	l.Stdin = true
	return l
}

func (l Launch) command(words []argv.Word) Launch {
	l.Code = strings.Join(argv.Texts(words), " ")
	l.Stdin = l.Code == "-"
	return l
}

func (l Launch) file(words []argv.Word) Launch {
	l.Stdin = len(words) == 0 || words[0].Text == "-"
	if !l.Stdin {
		l.File, l.Args = frontend.Path(words[0].Text), words[1:]
	}
	return l
}

// decoded returns the code of -EncodedCommand, which is UTF-16 in base64.
func decoded(encoded string) string {
	if !hole.None(encoded) {
		return hole.Fetched
	}
	data, _ := base64.StdEncoding.DecodeString(encoded) // PowerShell runs nothing of what is not valid
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}
