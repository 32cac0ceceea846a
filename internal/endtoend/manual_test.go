package endtoend

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/internal/scratch"
)

var fenced = regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```$")

// follow does what a page says, in m. A block such as "go NAME" is a file to write,
// an "sh" block is run, and a "text" block right after one must be in its output.
// "console" blocks, which need a network or take minutes, are left alone.
func follow(t *testing.T, m scratch.Module, page string) {
	var output string
	last := ""
	for _, block := range fenced.FindAllStringSubmatch(page, -1) {
		switch language, name, text := block[1], block[2], block[3]; {
		case name != "":
			m.Write(t, name, text)
		case language == "sh":
			output = m.Run(t, "sh", "-ec", text)
		case language == "text" && last == "sh" && !strings.Contains(output, text):
			t.Errorf("the page shows:\n%s\nbut the commands print:\n%s", text, output)
		}
		last = block[1]
	}
}

var excerpt = regexp.MustCompile("(?ms)\\]\\(([^)]+\\.go)\\):\n\n```go\n(.*?)^```$")

// checkExcerpts compares each "go" block that follows a link to a Go file and a
// colon with that file, which has tests of its own. Indentation does not count.
func checkExcerpts(t *testing.T, dir, page string) {
	unindent := strings.NewReplacer("\t", "", "\r", "").Replace
	for _, block := range excerpt.FindAllStringSubmatch(unindent(page), -1) {
		if file, text := block[1], block[2]; !strings.Contains(unindent(scratch.Read(t, filepath.Join(dir, file))), "\n"+text) {
			t.Errorf("%s lacks these lines:\n%s", file, text)
		}
	}
}

// checkLinks looks for the file that each relative link names, and for its heading.
func checkLinks(t *testing.T, path, page string) {
	for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`).FindAllStringSubmatch(fenced.ReplaceAllString(page, ""), -1) {
		file, anchor := path, link[2]
		if link[1] != "" {
			file = filepath.Join(filepath.Dir(path), link[1])
		}
		if _, err := os.Stat(file); err != nil {
			t.Errorf("broken link: %v", err)
		} else if anchor != "" {
			anchors := regexp.MustCompile(`[^\w\n#-]`).ReplaceAllString(strings.ReplaceAll(strings.ToLower(scratch.Read(t, file)), " ", "-"), "")
			if !strings.Contains(anchors, "#-"+anchor+"\n") {
				t.Errorf("%s has no heading %s", file, anchor)
			}
		}
	}
}

func TestManual(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the manual's commands are for a POSIX shell")
	}
	root := scratch.Root(t)
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if err != nil || len(pages) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	for _, path := range append(pages, filepath.Join(root, "README.md")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			page := scratch.Read(t, path)
			checkLinks(t, path, page)
			checkExcerpts(t, filepath.Dir(path), page)
			switch filepath.Base(path) {
			case "README.md": // it starts in the checkout, and CI runs its test command
				m := scratch.New(t, "example.com/engine")
				follow(t, m, strings.ReplaceAll(page, "go run ./cmd/", "go run "+scratch.ModulePath+"/cmd/"))
			case "getting-started.md": // at its own path, the checkout is compiled already
				m := scratch.Module{Dir: t.TempDir(), Env: cachedModules(t, strictProxy(t))}
				follow(t, m, strings.ReplaceAll(page, "=../blendgen", "='"+root+"'"))
			default:
				follow(t, scratch.New(t, "example.com/engine"), page)
			}
		})
	}
}

// cachedModules returns the environment that serves dependencies from the module
// cache first. They were verified against go.sum on their way in.
func cachedModules(t *testing.T, proxies ...string) []string {
	env := strings.Fields(scratch.Module{Dir: "."}.Go(t, "env", "GOMODCACHE", "GOPROXY"))
	proxies = append(proxies, "file://"+filepath.ToSlash(filepath.Join(env[0], "cache", "download")), env[1])
	return []string{"GOPROXY=" + strings.Join(proxies, ","), "GOSUMDB=off"}
}
