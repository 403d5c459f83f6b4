package main

import (
	"context"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/shellbrake/shellbrake/internal/app/guard"
)

func tidyCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "tidy",
		Short:  "Finish the saving that a hook has left to the background",
		Args:   atMost(0),
		Hidden: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, cancel := context.WithTimeout(cmd.Context(), time.Hour)
			defer cancel()
			return guard.Tidy(ctx)
		},
	}
}

// tidyCommandLine is how a hook starts that command, or nil if it cannot.
func tidyCommandLine() []string {
	binary, err := os.Executable()
	if err != nil {
		return nil
	}
	return []string{binary, "tidy"}
}
