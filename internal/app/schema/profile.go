package schema

import (
	"errors"
	"reflect"
	"regexp"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
)

// SetProfile returns a file's text with another profile, and all else as it was.
func SetProfile(text string, profile catalog.Profile) (string, error) {
	want, problems := Decode("", []byte(text))
	if len(problems) > 0 {
		return "", errors.New("it has an error, which `shellbrake rules` shows")
	}
	want.Profile = profile
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	given := regexp.MustCompile(`(?im)^([^#\n]*\bprofile['"]?\s*:\s*['"]?)(standard|strict|relaxed|undoable)\b`)
	ended, setting := text, "profile: "+string(profile)+newline
	if text != "" && !strings.HasSuffix(text, "\n") {
		ended += newline
	}
	// The plainest edit that has just this effect. A document of its own fits any layout.
	for _, edited := range []string{
		given.ReplaceAllString(text, "${1}"+string(profile)), ended + setting, ended + "---" + newline + setting,
	} {
		if got, problems := Decode("", []byte(edited)); len(problems) == 0 && reflect.DeepEqual(got, want) {
			return edited, nil
		}
	}
	return "", errLayout
}
