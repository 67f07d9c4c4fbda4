package filetools

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/files/sheet"
)

// FoldersVariable lists the folders, as PATH does.
const FoldersVariable = "AEDIFICA_ALLOWED_DIRS"

// Folders are the only places where the tools read and write, with their own symlinks resolved.
type Folders []string

// ParseFolders reads the value of FoldersVariable.
func ParseFolders(list string) (folders Folders, err error) {
	for _, dir := range filepath.SplitList(list) {
		if dir = strings.TrimSpace(dir); dir == "" {
			continue
		}
		if info, err := os.Stat(dir); err != nil || !info.IsDir() || !filepath.IsAbs(dir) {
			return nil, fmt.Errorf("%s: %q is not the absolute path of a folder; separate several with %q", FoldersVariable, dir, filepath.ListSeparator)
		}
		folders = append(folders, resolve(dir))
	}
	return folders, nil
}

// resolve follows the symlinks in as much of a path as exists.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(resolve(parent), filepath.Base(path))
}

// within runs work on a path's folder. The os.Root holds even if a symlink changes meanwhile.
func (f Folders) within(path string, work func(root *os.Root, name string) error) error {
	if !filepath.IsAbs(path) || slices.Contains(strings.Split(filepath.ToSlash(path), "/"), "..") {
		return fault.Invalid("path", msgNotAbsolute.With(strings.Join(f, ", ")))
	}
	resolved := resolve(filepath.Clean(path))
	for _, folder := range f {
		name, err := filepath.Rel(folder, resolved)
		if err != nil || !filepath.IsLocal(name) {
			continue
		}
		root, err := os.OpenRoot(folder)
		if err == nil {
			err = errors.Join(work(root, name), root.Close())
		}
		return f.explain(err)
	}
	return f.errOutside()
}

func (f Folders) errOutside() error {
	return fault.Field(fault.Forbidden, "path", msgOutside.With(strings.Join(f, ", ")))
}

func (f Folders) explain(err error) error {
	if _, ok := errors.AsType[*fs.PathError](err); !ok {
		return err
	}
	system, ok := errors.AsType[syscall.Errno](err)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fault.Field(fault.NotFound, "path", msgNoSuchFile)
	case errors.Is(err, fs.ErrExist):
		return fault.Field(fault.InvalidState, "path", msgExists)
	case ok:
		return fault.Invalid("path", msgSystemRefused.With(system.Error()))
	}
	// What is left is os.Root's own refusal, for which it exports no error.
	return f.errOutside()
}

func (f Folders) read(path string) (data []byte, err error) {
	err = f.within(path, func(root *os.Root, name string) error {
		// Opening a pipe would wait for ever.
		info, err := root.Stat(name)
		switch {
		case err != nil:
			return err
		case !info.Mode().IsRegular():
			return fault.Invalid("path", msgNotFile)
		}
		file, err := root.Open(name)
		if err != nil {
			return err
		}
		data, err = sheet.ReadAll(file)
		return errors.Join(err, file.Close())
	})
	return data, err
}

// create writes a new file, and leaves none behind if that fails. It makes the content only for an allowed path.
func (f Folders) create(path string, content func() ([]byte, error)) error {
	return f.within(path, func(root *os.Root, name string) error {
		data, err := content()
		if err != nil {
			return err
		}
		file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if err != nil {
			return err
		}
		_, err = file.Write(data)
		if err = errors.Join(err, file.Close()); err != nil {
			return errors.Join(err, root.Remove(name))
		}
		return nil
	})
}
