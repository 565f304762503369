package tensorflow

// #ifdef __APPLE__
// #include <stdio.h>
// static int tfgo_exchange(const char* one, const char* other) {
//   return renamex_np(one, other, RENAME_SWAP);
// }
// #else
// #include <sys/syscall.h>
// #include <unistd.h>
// static int tfgo_exchange(const char* one, const char* other) {
//   return syscall(SYS_renameat2, 0, one, 0, other, 2 /* RENAME_EXCHANGE */);
// }
// #endif
import "C"

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

var (
	graphFiles = []string{"saved_model.pb", "saved_model.pbtxt"}
	modelFiles = append([]string{"assets", "fingerprint.pb", "keras_metadata.pb", "variables"}, graphFiles...)
)

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// inTurn runs work once no save, in any process, is busy in folder.
func inTurn(folder string, work func() error) error {
	lock, err := os.Open(folder)
	if err != nil {
		return err
	}
	defer lock.Close()
	for err = syscall.EINTR; err == syscall.EINTR; {
		err = syscall.Flock(int(lock.Fd()), syscall.LOCK_EX)
	}
	if err != nil {
		return err
	}
	return work()
}

// staged gives work an empty folder beside target, and has remove take it away again.
func staged(target string, remove, work func(stage string) error) error {
	folder, name := filepath.Split(target)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	stage := filepath.Join(folder, "."+name+".saving")
	return inTurn(folder, func() error {
		// A killed save may have left it.
		if err := remove(stage); err != nil {
			return err
		}
		if err := os.Mkdir(stage, 0o777); err != nil {
			return err
		}
		return errors.Join(work(stage), remove(stage))
	})
}

// replaceModel has write fill a new folder, which takes this one's place in one step.
func replaceModel(folder string, write func(stage string) error) error {
	if err := checkText(folder); err != nil {
		return err
	}
	target, err := realPath(folder)
	if err != nil {
		return err
	}
	if here, _ := realPath("."); strings.HasPrefix(here+"/", strings.TrimSuffix(target, "/")+"/") {
		return errorf(FailedPrecondition, "a model cannot replace the working folder")
	}
	has := func(name string) bool { return exists(filepath.Join(target, name)) }
	remove := func(stage string) error {
		// After the exchange this is the old folder, which may hold the user's own files.
		entries, _ := os.ReadDir(stage)
		for _, entry := range entries {
			if name := entry.Name(); !slices.Contains(modelFiles, name) && exists(target) && !has(name) {
				if err := os.Rename(filepath.Join(stage, name), filepath.Join(target, name)); err != nil {
					return err
				}
			}
		}
		return os.RemoveAll(stage)
	}
	return staged(target, remove, func(stage string) error {
		if i := slices.IndexFunc(modelFiles, has); i >= 0 && !slices.ContainsFunc(graphFiles, has) {
			return errorf(FailedPrecondition, "%s holds no SavedModel, and saving would replace its %s", target, modelFiles[i])
		}
		old, err := os.Stat(target)
		if err == nil && !old.IsDir() {
			return errorf(FailedPrecondition, "%s is not a folder", target)
		}
		if err := write(stage); err != nil {
			return err
		}
		if old == nil {
			return putInPlace(stage, target)
		}
		if err := os.Chmod(stage, old.Mode()); err != nil {
			return err
		}
		return moveDurably(stage, target, exchange)
	})
}

func exchange(one, other string) error {
	if failed, err := C.tfgo_exchange(cString(one), cString(other)); failed != 0 {
		return errorf(FailedPrecondition, "%s cannot be replaced in one step (%w): save to a new folder", other, err)
	}
	return nil
}

func putInPlace(source, target string) error { return moveDurably(source, target, os.Rename) }

// moveDurably has the content reach the disk before the name, and both before the next step.
func moveDurably(source, target string, move func(source, target string) error) error {
	err := filepath.WalkDir(source, func(path string, _ fs.DirEntry, err error) error {
		return errors.Join(err, flush(path))
	})
	if err == nil {
		err = move(source, target)
	}
	if err != nil {
		return err
	}
	return flush(filepath.Dir(target))
}

func flush(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// realPath follows links, as far as the path exists.
func realPath(path string) (string, error) {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path), nil
	}
	here, err := syscall.Getwd()
	return filepath.Join(here, path), err
}

// copyTree copies a file, or a folder with all that it holds. It follows links.
func copyTree(source, target string) error {
	from, err := os.Open(source)
	if err != nil {
		return err
	}
	defer from.Close()
	info, err := from.Stat()
	if err != nil {
		return err
	}
	if !info.IsDir() {
		to, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode()&fs.ModePerm)
		if err == nil {
			_, err = io.Copy(to, from)
			err = errors.Join(err, to.Close())
		}
		return err
	}
	names, err := from.Readdirnames(0)
	err = errors.Join(err, os.Mkdir(target, 0o777))
	for _, name := range names {
		if err == nil {
			err = copyTree(filepath.Join(source, name), filepath.Join(target, name))
		}
	}
	return err
}
