package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/adrg/xdg"

	"github.com/aedifica/aedifica/functions/internal/app"
)

const storeFile = "aedifica.db"

// places are the folders from which the default one is worked out.
type places struct {
	system string
	// home is the user's own folder, and data the one for programs' data, which XDG_DATA_HOME can move.
	home, data string
}

// defaultFolder is where a new store goes: a folder that a desktop app and a terminal see alike.
func (p places) defaultFolder() string {
	switch p.system {
	case "windows":
		// Windows redirects what a packaged app makes under AppData, and deletes it with the app.
		return filepath.Join(p.home, ".aedifica")
	case "darwin":
		// A desktop app does not get the shell's XDG_DATA_HOME.
		return filepath.Join(p.home, "Library", "Application Support", "aedifica")
	default:
		return filepath.Join(p.data, "aedifica")
	}
}

// stores returns the folders that hold a store: the default one, and those that 0.1.0 used. The first is the one in use.
func (p places) stores() []string {
	folders := []string{p.defaultFolder()}
	if p.system == "windows" {
		// A packaged app sees its redirected folder in place of the real one, so the terminal must prefer it too.
		redirected, _ := fs.Glob(os.DirFS(p.data), "Packages/*/LocalCache/Local/aedifica")
		for _, folder := range redirected {
			folders = append(folders, filepath.Join(p.data, folder))
		}
	}
	if former := filepath.Join(p.data, "aedifica"); p.system == "darwin" {
		// Whoever set XDG_DATA_HOME and has a store there was using that one.
		folders = slices.Compact([]string{former, folders[0]})
	} else {
		folders = slices.Compact(append(folders, former))
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return !exists(filepath.Join(folder, storeFile)) })
}

func (p places) folder() string { return append(p.stores(), p.defaultFolder())[0] }

func thesePlaces() places { return places{runtime.GOOS, xdg.Home, xdg.DataHome} }

// exists counts a file that cannot be looked at as there, so that opening it says why.
func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func localStorePath(settings app.Settings) string {
	if settings.DataDir != "" {
		return filepath.Join(settings.DataDir, storeFile)
	}
	return filepath.Join(thesePlaces().folder(), storeFile)
}

type folderCommand struct{}

func (folderCommand) Run() error {
	folder, err := filepath.Abs(filepath.Dir(localStorePath(app.Settings{DataDir: os.Getenv("AEDIFICA_DATA_DIR")})))
	if err == nil {
		_, err = fmt.Println(folder)
	}
	return err
}
