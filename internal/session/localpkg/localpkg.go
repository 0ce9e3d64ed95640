// Package localpkg finds and reads the packages that are not the library's: folders
// beside a notebook, and the modules of the nearest go.mod. Running and exporting
// both import through it, so that they see the same files.
package localpkg

import (
	"context"
	"errors"
	"fmt"
	"go/build"
	"go/version"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// A Folder is a notebook's or a program's. The zero Folder has no packages.
type Folder struct {
	Dir string
	// Files, unless nil, takes the place of the disk, and the go command is not run.
	Files fs.FS

	listed    map[string]listedPackage // what the go command has found, by import path
	listedFor string                   // the go.mod and go.sum that it went by
}

// A Root is a folder's surroundings at one moment.
type Root struct {
	// Download lets the go command fetch what go.mod and go.sum name, as under "go run".
	Download bool

	ctx    context.Context
	folder *Folder
	files  fs.FS  // the folder of go.mod, or if there is none the notebook's; nil if there is neither
	dir    string // the same on the disk, or ""
	home   string // the notebook's folder among files

	goMod     *modfile.File // nil if there is none
	goModText string
	goModErr  error // goMod then has only the module's path
}

// Open finds and reads the nearest go.mod. The context is for the go command.
func (f *Folder) Open(ctx context.Context) *Root {
	r := &Root{ctx: ctx, folder: f, files: f.Files, home: "."}
	if dir, err := filepath.Abs(f.Dir); f.Files == nil && f.Dir != "" && err == nil {
		r.dir = moduleDir(dir)
		r.files, r.home = os.DirFS(r.dir), relative(r.dir, dir)
	}
	if r.files == nil {
		return r
	}
	text, err := readText(r.files, "go.mod")
	if err != nil {
		return r
	}
	r.goModText = text
	if r.goMod, r.goModErr = modfile.Parse("go.mod", []byte(text), nil); r.goModErr != nil || r.goMod.Module == nil {
		r.goMod = &modfile.File{Module: &modfile.Module{}}
		r.goMod.Module.Mod.Path = modfile.ModulePath([]byte(text))
	}
	return r
}

// moduleDir returns the nearest folder from dir upwards that has a go.mod, or else dir.
func moduleDir(dir string) string {
	for above := dir; ; above = filepath.Dir(above) {
		// The go command ignores a stray go.mod in the temporary folder too.
		if info, err := os.Stat(filepath.Join(above, "go.mod")); err == nil && !info.IsDir() && (above == dir || above != filepath.Clean(os.TempDir())) {
			return above
		}
		if filepath.Dir(above) == above {
			return dir
		}
	}
}

// relative gives the slash-separated way from one folder to another.
func relative(from, to string) string {
	way, _ := filepath.Rel(filepath.FromSlash(from), filepath.FromSlash(to)) // both start from one root
	return filepath.ToSlash(way)
}

// GoMod returns the nearest go.mod, or nil, and its folder if that is on the disk.
func (r *Root) GoMod() (file *modfile.File, dir string) { return r.goMod, r.dir }

// GoSum returns the text of the go.sum beside it, if there is one.
func (r *Root) GoSum() string {
	text, _ := readText(r.files, "go.sum")
	return text
}

// A Package is a folder of Go files.
type Package struct {
	// Path is the package's import path under "go run", or if it has none its Folder.
	Path string
	// Folder is the way to one of the user's own packages from the notebook: "./helpers", "../common".
	Folder string
	// Module is nil for one of the user's own.
	Module *Module
	// Name is what messages call the folder.
	Name string
	// GoVersion is the language that its go.mod asks for, such as "go1.21", or empty.
	GoVersion string

	files fs.FS
	dir   string // among files
}

// A Module is one that go.mod requires.
type Module struct {
	Path, Version string
	Dir           string // on the disk, unless it is vendored
	Vendored      bool
	Editable      bool // it is a folder of the user's, by a replace directive or a workspace
	GoVersion     string
}

// IsCached reports whether p is in the module cache, where nothing changes.
func (p *Package) IsCached() bool { return p.Module != nil && !p.Module.Vendored && !p.Module.Editable }

// SharesLoopVariables reports whether p is written in a Go in which a loop's turns share its variables.
func (p *Package) SharesLoopVariables() bool {
	return version.IsValid(p.GoVersion) && version.Compare(p.GoVersion, "go1.22") < 0
}

// An Error says why a package cannot be had.
type Error struct {
	Reason string   // follows the package's name: "needs cgo (file.go)"
	Get    string   // what "go get" should be given, if that would help
	Others []string // the packages that its module does have, if it is none of them
	// NeedsGo says that there is no go command, and NeedsCompiler that only compiled code can use the package.
	NeedsGo, NeedsCompiler bool
}

func (e *Error) Error() string { return "it " + e.Reason }

// Home returns the notebook's own folder, or nil if it has none.
func (r *Root) Home() *Package {
	if r.files == nil {
		return nil
	}
	return r.own(r.home)
}

func (r *Root) own(dir string) *Package {
	name := relative(r.home, dir)
	p := &Package{Folder: name, Name: name, files: r.files, dir: dir}
	if !build.IsLocalImport(name) {
		p.Folder = "./" + name
	}
	if p.Path = p.Folder; r.goMod != nil && r.goMod.Module.Mod.Path != "" {
		p.Path, p.GoVersion = path.Join(r.goMod.Module.Mod.Path, dir), languageOf("")
		if r.goMod.Go != nil {
			p.GoVersion = languageOf(r.goMod.Go.Version)
		}
	}
	return p
}

// languageOf gives the language of a go.mod's go line, which may be missing.
func languageOf(goLine string) string {
	if goLine == "" {
		return "go1.16"
	}
	return "go" + goLine
}

// Find returns the package that an import names. From is the importing package, or nil
// for the notebook. The error is fs.ErrNotExist if nothing is known of the path.
func (r *Root) Find(from *Package, importPath string) (*Package, error) {
	if r.files == nil {
		return nil, fs.ErrNotExist
	}
	if dir, ok := r.InModule(importPath); ok && isDir(r.files, dir) {
		return r.own(dir), nil
	}
	if from == nil || from.Module == nil {
		dir := path.Join(r.home, importPath)
		if from != nil && build.IsLocalImport(importPath) {
			dir = path.Join(from.dir, importPath)
		}
		if !filepath.IsLocal(dir) || path.IsAbs(importPath) {
			return nil, r.outside(importPath)
		}
		if importPath != "" && isDir(r.files, dir) {
			return r.own(dir), nil
		}
	}
	if !fs.ValidPath(importPath) || strings.HasPrefix(importPath, "-") || strings.Contains(importPath, "...") {
		return nil, fs.ErrNotExist
	}
	if !r.mayImport(from, importPath) {
		return nil, &Error{Reason: "is internal to its module"}
	}
	p, whyNot := r.vendored(importPath)
	if p != nil {
		return p, nil
	}
	p, err := r.list(importPath)
	if problem, ok := errors.AsType[*Error](err); ok && whyNot != "" {
		problem.Reason = whyNot + ", and " + problem.Reason
	}
	return p, err
}

func (r *Root) outside(importPath string) error {
	if r.home == "." {
		return fmt.Errorf("cannot import %q: a package must be in a folder inside the notebook's", importPath)
	}
	return fmt.Errorf("cannot import %q: a package must be in a folder inside that of go.mod", importPath)
}

// InModule returns the folder that a path has if it belongs to the user's module.
func (r *Root) InModule(importPath string) (dir string, ok bool) {
	if r.goMod == nil || !within(importPath, r.goMod.Module.Mod.Path) {
		return "", false
	}
	dir = path.Join(".", strings.TrimPrefix(importPath, r.goMod.Module.Mod.Path))
	return dir, filepath.IsLocal(dir)
}

// mayImport applies Go's rule for folders called internal to a module's package.
func (r *Root) mayImport(from *Package, importPath string) bool {
	if from == nil {
		from = r.Home()
	}
	at := strings.LastIndex(importPath+"/", "/internal/")
	return at < 0 || within(from.Path, importPath[:at])
}

// within reports whether an import path is parent or lies below it.
func within(importPath, parent string) bool {
	return importPath == parent || strings.HasPrefix(importPath, parent+"/")
}

// required returns the module of go.mod's in which a package would be, or nil.
func (r *Root) required(importPath string) (found *modfile.Require) {
	if r.goMod == nil {
		return nil
	}
	for _, m := range r.goMod.Require {
		if within(importPath, m.Mod.Path) && (found == nil || len(m.Mod.Path) > len(found.Mod.Path)) {
			found = m
		}
	}
	return found
}

func isDir(files fs.FS, dir string) bool {
	info, err := fs.Stat(files, dir)
	return err == nil && info.IsDir()
}
