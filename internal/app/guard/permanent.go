package guard

import (
	"errors"
	"fmt"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/app/session"
)

// AddExceptions writes a stop's exceptions to a configuration file.
func (g *Guard) AddExceptions(source *config.Source, exceptions []session.Exception) error {
	if err := g.checkExceptions(source, exceptions); err != nil {
		return err
	}
	return g.Config.Edit(source, func(text string) (_ string, err error) {
		for _, e := range exceptions {
			text, err = schema.AddException(text, e.Rule, e.Entry)
			if err != nil {
				return "", fmt.Errorf("%w; add this to `except` of the rule %s yourself: %s", err, e.Rule, e.Entry)
			}
		}
		return text, nil
	})
}

// checkExceptions refuses what would be written in vain.
func (g *Guard) checkExceptions(source *config.Source, exceptions []session.Exception) error {
	c := g.Config
	if len(source.Problems) > 0 {
		return fmt.Errorf("a file with an error cannot loosen the guard; fix this first:\n%w", source.Problems[0])
	}
	if source.Found && !c.Trusts(source) {
		return errors.New(source.Path + " is not trusted, because git tracks it or could not be asked. " +
			"Take it out of git, run `shellbrake trust`, or add --user")
	}
	rules := c.InForce()
	for _, e := range exceptions {
		if builtin := catalog.Find(e.Rule); builtin != nil && builtin.Critical && source.Layer != config.User {
			return fmt.Errorf("%s is critical, so only your own file can loosen it; add --user if you are sure", e.Rule)
		}
		for _, rule := range rules {
			switch {
			case rule.ID != e.Rule:
			case rule.LockedBy != "":
				return fmt.Errorf("the policy in %s locks %s", rule.LockedBy, rule.ID)
			case source.Layer == config.User && c.IsProjectRule(rule.ID):
				return fmt.Errorf("%s is this project's own rule, so leave out --user", rule.ID)
			}
		}
	}
	return nil
}
