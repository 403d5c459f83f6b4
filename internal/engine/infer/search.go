package infer

import (
	"math"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// FollowsLinks reports whether a call of find or fd goes through symbolic links, and so may leave its folder.
func FollowsLinks(call *tools.Invocation) bool {
	switch call.Tool.Name {
	case "find":
		return slices.ContainsFunc(searchOptions(call, "-exec|-execdir|-ok|-okdir"), func(option argv.Option) bool {
			isCluster := strings.Trim(option.Names, "-EHLPXdsx") == "" // as BSD's find takes them
			return option.Is("-follow") || isCluster && strings.ContainsAny(option.Names, "HL")
		})
	case "fd":
		return slices.ContainsFunc(searchOptions(call, "--exec|--exec-batch"), func(option argv.Option) bool {
			return option.Is("-L|--follow|--dereference")
		})
	}
	return false
}

// searchOptions leaves out the options of the commands that a search runs, each of which ends at `;` or `+`.
func searchOptions(call *tools.Invocation, startsCommand string) (own []argv.Option) {
	commandEnd := 0
	for _, option := range call.Options {
		switch {
		case option.Next <= commandEnd:
		case option.Is(startsCommand):
			commandEnd = math.MaxInt
			isEnd := func(word argv.Word) bool { return word.Text == ";" || word.Text == "+" }
			if i := slices.IndexFunc(call.Argv[1+option.Next:], isEnd); i >= 0 {
				commandEnd = option.Next + i
			}
		default:
			own = append(own, option)
		}
	}
	return own
}
