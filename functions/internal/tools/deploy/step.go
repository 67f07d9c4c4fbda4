package main

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/aedifica/aedifica/functions/internal/version"
)

// call is a command line. No shell reads it.
type call []string

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// String quotes the call so that a person can paste it into a shell.
func (c call) String() string {
	words := slices.Clone(c)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

func (c call) command(ctx context.Context, dir string) *exec.Cmd {
	command := exec.CommandContext(ctx, c[0], c[1:]...)
	command.Dir, command.Stderr = dir, os.Stderr
	return command
}

func (c call) run(ctx context.Context, dir string, env ...string) error {
	command := c.command(ctx, dir)
	command.Stdout, command.Env = os.Stdout, append(os.Environ(), env...)
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w", c, err)
	}
	return nil
}

func (c call) output(ctx context.Context, dir string) ([]byte, error) {
	output, err := c.command(ctx, dir).Output()
	if err != nil {
		// With --json, the Firebase CLI says on stdout what went wrong.
		return nil, fmt.Errorf("%s: %w %s", c, err, bytes.TrimSpace(output))
	}
	return output, nil
}

// action is a call that is safe to repeat, or one that is made only when something is missing.
type action struct {
	do call
	// env adds variables for do.
	env []string
	// list shows what there is. If it names has, then instead is run, or nothing.
	list    call
	has     string
	instead call
	// patient actions are retried: a new API, account or role takes a while to be known everywhere.
	patient bool
	// advice follows a failure.
	advice string
}

const (
	patientAttempts = 8
	firstPause      = time.Second
)

func (a action) run(ctx context.Context, dir string) error {
	for attempt := 1; ; attempt++ {
		err := a.attempt(ctx, dir)
		if err == nil {
			return nil
		}
		if !a.patient || attempt == patientAttempts {
			return fmt.Errorf("%w %s", err, a.advice)
		}
		pause := firstPause << (attempt - 1)
		fmt.Printf("Trying again in %s, in case an earlier change has not spread yet.\n", pause)
		select {
		case <-ctx.Done():
			return err
		case <-time.After(pause):
		}
	}
}

func (a action) attempt(ctx context.Context, dir string) error {
	if a.list == nil {
		return a.do.run(ctx, dir, a.env...)
	}
	listed, err := a.list.output(ctx, dir)
	switch {
	case err != nil:
		return err
	case !slices.Contains(strings.FieldsFunc(string(listed), separates), a.has):
		return a.do.run(ctx, dir, a.env...)
	case a.instead != nil:
		return a.instead.run(ctx, dir)
	}
	fmt.Printf("%s is there already.\n", a.has)
	return nil
}

// separates splits gcloud's value() format, and JSON, into names.
func separates(r rune) bool { return strings.ContainsRune(" \t\r\n;\"", r) }

// step is one item of the plan.
type step struct {
	title   string
	prepare func(context.Context) error
	actions []action
}

func (s step) run(ctx context.Context, dir string) error {
	if s.prepare != nil {
		if err := s.prepare(ctx); err != nil {
			return err
		}
	}
	for _, action := range s.actions {
		if err := action.run(ctx, dir); err != nil {
			return err
		}
	}
	return nil
}

func (d *deployment) show(plan []step) {
	fmt.Printf("Plan: Aedifica %s on %s, in %s, at %s\n\nSettings\n", version.Number, d.Project, d.region, d.address)
	for _, name := range slices.Sorted(maps.Keys(d.settings)) {
		fmt.Printf("   %s=%s\n", name, d.settings[name])
	}
	if len(d.ignored) > 0 {
		fmt.Printf("   Left out, since no function reads them: %s\n", strings.Join(d.ignored, ", "))
	}
	for i, step := range plan {
		fmt.Printf("\n%d. %s\n", i+1, step.title)
		for _, action := range step.actions {
			if action.list != nil {
				fmt.Printf("   # unless there is %s\n", action.has)
			}
			fmt.Printf("   %s\n", append(call(action.env), action.do...))
			if action.instead != nil {
				fmt.Printf("   # otherwise\n   %s\n", action.instead)
			}
		}
	}
}
