package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

func TestTheDefaultFolder(t *testing.T) {
	const (
		redirected = "data/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Local/aedifica"
		library    = "home/Library/Application Support/aedifica"
	)
	for name, c := range map[string]struct {
		system string
		stores []string
		want   string
	}{
		"new on Linux":                        {"linux", nil, "data/aedifica"},
		"new on Windows, outside AppData":     {"windows", nil, "home/.aedifica"},
		"new on macOS, whatever the shell":    {"darwin", nil, library},
		"left by 0.1.0 on Windows":            {"windows", []string{"data/aedifica"}, "data/aedifica"},
		"left by 0.1.0 in a packaged app":     {"windows", []string{"data/aedifica", redirected}, redirected},
		"moved to the new place on Windows":   {"windows", []string{redirected, "home/.aedifica"}, "home/.aedifica"},
		"left by 0.1.0 under a shell's macOS": {"darwin", []string{"data/aedifica", library}, "data/aedifica"},
	} {
		// A bracket in a user's name must not be read as a pattern.
		root := filepath.Join(t.TempDir(), "Zé [obras]")
		for _, folder := range c.stores {
			assert.Check(t, os.MkdirAll(filepath.Join(root, folder), 0o700))
			assert.Check(t, os.WriteFile(filepath.Join(root, folder, storeFile), nil, 0o600))
		}
		at := places{c.system, filepath.Join(root, "home"), filepath.Join(root, "data")}
		assert.Equal(t, name, at.folder(), filepath.Join(root, c.want))
		assert.Equal(t, name+": stores found", len(at.stores()), len(c.stores))
	}
}
