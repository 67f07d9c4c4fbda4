package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/version"
)

// platform is GOOS-GOARCH.
type platform string

func (p platform) split() (system, processor string) {
	system, processor, _ = strings.Cut(string(p), "-")
	return system, processor
}

// binary has no version in its name, so that a link to the latest release stays the same.
func (p platform) binary() string {
	if system, _ := p.split(); system == "windows" {
		return "aedifica-" + string(p) + ".exe"
	}
	return "aedifica-" + string(p)
}

func (p platform) compile(ctx context.Context) error {
	log.Printf("Building %s", p.binary())
	system, processor := p.split()
	command := exec.CommandContext(ctx, "go", "build", "-trimpath", "-tags="+version.BuildTags, "-ldflags=-s -w", "-o", filepath.Join(outDir, p.binary()), "./functions/cmd/aedifica")
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor), os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("building for %s: %w", p, err)
	}
	return nil
}

func (o options) build(ctx context.Context) error {
	entry, err := loadEntry()
	if err != nil {
		return err
	}
	if err := os.RemoveAll(outDir); err != nil {
		return err
	}
	var files []string
	for _, platform := range o.Platforms {
		if err := platform.compile(ctx); err != nil {
			return err
		}
		files = append(files, platform.binary())
	}
	if err := o.writeBundle(entry); err != nil {
		return err
	}
	sums, err := writeSums(append(files, bundleName))
	if err != nil {
		return err
	}
	if err := o.writeEntry(entry, sums[bundleName]); err != nil {
		return err
	}
	notes, err := releaseNotes()
	if err != nil {
		return err
	}
	return writeOut("NOTES.md", []byte(notes))
}

// writeSums writes the file that `sha256sum --check` reads.
func writeSums(names []string) (map[string]string, error) {
	sums := map[string]string{}
	var list []byte
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(outDir, name))
		if err != nil {
			return nil, err
		}
		sums[name] = fmt.Sprintf("%x", sha256.Sum256(data))
		list = fmt.Appendf(list, "%s  %s\n", sums[name], name)
	}
	return sums, writeOut("SHA256SUMS", list)
}

func writeOut(name string, data []byte) error {
	return os.WriteFile(filepath.Join(outDir, name), data, 0o644)
}
