package batch

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/textfile"
)

// The limits on a zip.
const (
	MaxZipFiles = 20_000
	MaxZipBytes = 4 << 30 // unpacked
)

// maxStudentFiles is the most notebooks and scripts that one submission may be made of.
const maxStudentFiles = 50

// A Source is one submitted file, not yet read.
type Source struct {
	Owner
	File string // from the folder or zip that was named, with forward slashes
	Read func() ([]byte, error)

	place    string // the folder or zip that was named, or the folder of a file that was
	origin   string // the same, or the zip in that folder
	modified time.Time
	upload   float64   // Canvas's number for the file, which grows with time
	others   []*Source // the student's files that are not graded

	last      *download   // the newest that holds it
	downloads []*download // all that do, oldest first
	fullName  string      // File after its place
	shown     string      // File, or fullName if the student has another such File
	digest    func() string
}

// A Collection is the submissions among some files, folders and zips.
type Collection struct {
	Sources []*Source
	Skipped []string // files that are neither notebooks nor Go scripts

	files          []*Source // as they were found, with no owner
	others         []*Source
	skipped        []*Source // Skipped, with their owners
	assignmentFile string
	handedOut      []string
	zips           []io.Closer
}

// Collect lists submissions, sorted by student. It passes over the instructor's
// notebook and the folder of results, should they lie among them, and copies of the
// files that were handed out.
func Collect(paths []string, assignmentFile, resultsDir string, handedOut ...string) (*Collection, error) {
	c := &Collection{assignmentFile: filepath.Base(assignmentFile), handedOut: handedOut}
	var seen []fs.FileInfo
	for _, own := range []string{assignmentFile, resultsDir} {
		if info, err := os.Stat(own); err == nil {
			seen = append(seen, info)
		}
	}
	var found []*Source
	for i, name := range paths {
		if slices.Contains(paths[:i], name) {
			continue
		}
		files, others := len(c.files), len(c.others)
		place, err := c.add(name, seen)
		if err != nil {
			c.Close()
			return nil, err
		}
		for _, s := range slices.Concat(c.files[files:], c.others[others:]) {
			s.place, found = place, append(found, s)
		}
	}
	findDownloads(found)
	c.Identify(nil)
	return c, nil
}

// Close closes the zips, after which their sources cannot be read.
func (c *Collection) Close() {
	for _, z := range c.zips {
		_ = z.Close() // opened only for reading
	}
}

func (c *Collection) add(name string, own []fs.FileInfo) (place string, err error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return "", fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	case !info.IsDir() && textfile.Extension(name) == ".zip":
		return name, c.addZip(name, "")
	case !info.IsDir():
		c.files = append(c.files, onDisk(name, filepath.Base(name), filepath.Dir(name), info))
		return filepath.Dir(name), nil
	}
	root := name + string(filepath.Separator) // follows a link to a folder
	return name, filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		relative, _ := filepath.Rel(root, file)
		relative = filepath.ToSlash(relative)
		info, err := entry.Info()
		if err != nil {
			return err
		}
		isOwn := slices.ContainsFunc(own, func(o fs.FileInfo) bool { return os.SameFile(o, info) })
		switch {
		case relative == ".":
		case (isOwn || isClutter(relative)) && entry.IsDir():
			return filepath.SkipDir
		case isOwn || isClutter(relative) || entry.IsDir() || c.isHandedOut(relative):
		case !entry.Type().IsRegular():
			c.refuse(relative, name, errors.New("it is a link or a device, and only plain files are read"))
		case textfile.Extension(file) == ".zip":
			if err := c.addZip(file, relative); err != nil {
				c.refuse(relative, name, err)
			}
		case textfile.Extension(file) == ".go" && IsExtract(file):
		case isGradable(file):
			c.files = append(c.files, onDisk(file, relative, name, info))
		default:
			c.others = append(c.others, onDisk(file, relative, name, info))
		}
		return nil
	})
}

func onDisk(file, shown, origin string, info fs.FileInfo) *Source {
	return &Source{File: shown, origin: origin, modified: info.ModTime(), Read: func() ([]byte, error) {
		return textfile.ReadBytes(file, notebook.MaxBytes)
	}}
}

// refuse lists a student's file as one that cannot be read, so that it is not overlooked.
func (c *Collection) refuse(shown, origin string, why error) {
	c.files = append(c.files, unreadable(shown, origin, why))
}

func unreadable(shown, origin string, why error) *Source {
	return &Source{File: shown, origin: origin, Read: func() ([]byte, error) { return nil, why }}
}

func (c *Collection) addZip(file, prefix string) error {
	z, err := zip.OpenReader(file)
	if z == nil {
		return fmt.Errorf("%s: it cannot be read as a zip: %w", file, err)
	}
	c.zips = append(c.zips, z)
	if err := checkZip(&z.Reader); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	for _, f := range z.File {
		name := path.Join(prefix, entryName(f))
		read := func() ([]byte, error) { return readEntry(f, name) }
		source := &Source{File: name, origin: file, modified: f.Modified, Read: read}
		switch {
		case f.FileInfo().IsDir() || isClutter(name) || c.isHandedOut(name):
		case textfile.Extension(name) == ".zip":
			c.addInnerZip(name, file, read)
		case isGradable(name):
			c.files = append(c.files, source)
		default:
			c.others = append(c.others, source)
		}
	}
	return nil
}

// addInnerZip takes the files of a zip that a student handed in. It is unpacked
// again for each, so that a class of them is never in memory at once.
func (c *Collection) addInnerZip(name, origin string, read func() ([]byte, error)) {
	open := func() (*zip.Reader, error) {
		data, err := read()
		if err != nil {
			return nil, err
		}
		z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if z == nil {
			return nil, fmt.Errorf("%s: it cannot be read as a zip: %w", name, err)
		}
		return z, checkZip(z)
	}
	z, err := open()
	if err != nil {
		c.refuse(name, origin, err)
		return
	}
	var found, others []*Source
	for i, f := range z.File {
		inner := path.Join(name, entryName(f))
		source := &Source{File: inner, origin: origin, modified: f.Modified, Read: func() ([]byte, error) {
			z, err := open()
			if err != nil {
				return nil, err
			}
			return readEntry(z.File[i], inner)
		}}
		switch {
		case f.FileInfo().IsDir() || isClutter(inner) || c.isHandedOut(inner):
		case !isGradable(inner):
			others = append(others, source)
		default:
			found = append(found, source)
		}
	}
	switch {
	case len(found) == 0:
		c.refuse(name, origin, errors.New("the zip holds no notebook or Go script"))
	case len(found) > maxStudentFiles:
		c.refuse(name, origin, fmt.Errorf("the zip holds %d notebooks and Go scripts, and the limit is %d", len(found), maxStudentFiles))
	default:
		c.files, c.others = append(c.files, found...), append(c.others, others...)
	}
}

func checkZip(z *zip.Reader) error {
	if len(z.File) > MaxZipFiles {
		return fmt.Errorf("it holds %d files, and the limit is %d", len(z.File), MaxZipFiles)
	}
	var size uint64
	for _, f := range z.File {
		name := entryName(f)
		if path.IsAbs(name) || slices.Contains(strings.Split(name, "/"), "..") || len(name) > 2 && name[1:3] == ":/" {
			return fmt.Errorf("it holds the path %q, which leads out of the zip", f.Name)
		}
		if size += min(f.UncompressedSize64, MaxZipBytes+1); size > MaxZipBytes {
			return fmt.Errorf("it unpacks to more than the limit of %d GiB", MaxZipBytes>>30)
		}
	}
	return nil
}

func entryName(f *zip.File) string {
	return strings.ReplaceAll(textfile.Decode([]byte(f.Name)), `\`, "/")
}

func readEntry(f *zip.File, name string) ([]byte, error) {
	if f.UncompressedSize64 > notebook.MaxBytes {
		return nil, textfile.TooLarge(name, notebook.MaxBytes)
	}
	if f.Flags&1 != 0 {
		return nil, fmt.Errorf("%s: it is protected by a password", name)
	}
	r, err := f.Open()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	defer func() { _ = r.Close() }() // opened only for reading
	data, err := io.ReadAll(r)       // which fails past the stated size
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}

// ExtractHeader starts the Go files in which grading writes out students' code.
const ExtractHeader = "// Code generated by salvo grade. DO NOT EDIT.\n"

// IsExtract reports whether grading wrote a Go file, which is then no submission.
func IsExtract(file string) bool {
	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }() // opened only for reading
	start := make([]byte, len(ExtractHeader))
	_, err = io.ReadFull(f, start)
	return err == nil && string(start) == ExtractHeader
}

// isGradable also takes a notebook that a browser saved with a second ending.
func isGradable(name string) bool {
	return textfile.Extension(name) == ".go" || strings.Contains(strings.ToLower(path.Base(name)), ".ipynb") &&
		slices.Contains([]string{".ipynb", ".json", ".txt"}, textfile.Extension(name))
}

// isHandedOut recognises a data file or a file of a starter package. A script or
// notebook that lay beside the handout may have been filled in.
func (c *Collection) isHandedOut(name string) bool {
	return slices.ContainsFunc(c.handedOut, func(given string) bool {
		return (strings.Contains(given, "/") || !isGradable(given)) && strings.HasSuffix("/"+name, "/"+given)
	})
}

// isClutter recognises what editors and operating systems leave beside files.
func isClutter(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return strings.HasPrefix(part, ".") || part == "__MACOSX" || part == "Thumbs.db" || part == "desktop.ini"
	})
}
