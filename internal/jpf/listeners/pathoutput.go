package listeners

import (
	"encoding/binary"
	"hash/fnv"
	"regexp"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

const outputSeparator = "~~~"

// outputSpec has a pattern for each line. A nil one admits any rest.
type outputSpec []*regexp.Regexp

func (s outputSpec) fits(lines []string) bool {
	for i, pattern := range s {
		if pattern == nil {
			return true
		} else if i == len(lines) || !pattern.MatchString(lines[i]) {
			return false
		}
	}
	return len(s) == len(lines)
}

func linesOf(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// readOutputSpecs reads the file that a key names, or else the text that it has in quotes.
func readOutputSpecs(c *config.Config, key string) []outputSpec {
	if !c.Has(key) {
		return nil
	}
	text, inline := strings.CutPrefix(c.String(key, ""), `"`)
	if text = strings.TrimSuffix(text, `"`); !inline {
		var err error
		if text, err = readText(c.Path(key, "")); err != nil {
			c.Reject(key, "cannot read the patterns of %s: %v.\nName a file with a regular expression for each line.", key, err)
		}
	}
	specs := []outputSpec{nil}
	for i, line := range linesOf(text) {
		var pattern *regexp.Regexp
		if strings.HasPrefix(line, outputSeparator) {
			specs = append(specs, nil)
			continue
		} else if line != "..." {
			var err error
			if pattern, err = regexp.Compile("^(?:" + line + ")$"); err != nil {
				c.Reject(key, "line %d of the patterns of %s is %s.\nMake it a regular expression, with no look-around or back reference.", i+1, key, config.Quote(line))
			}
		}
		specs[len(specs)-1] = append(specs[len(specs)-1], pattern)
	}
	return specs
}

// printed is what a path has written, last piece first.
type printed struct {
	before *printed
	text   string
}

func (p *printed) String() string {
	var pieces []string
	for ; p != nil; p = p.before {
		pieces = append(pieces, p.text)
	}
	slices.Reverse(pieces)
	return strings.Join(pieces, "")
}

// PathOutputMonitor judges the output of each execution that ends.
func PathOutputMonitor(c *config.Config) ext.Extension {
	allowed, forbidden, lists := readOutputSpecs(c, "pom.any"), readOutputSpecs(c, "pom.none"), c.Bool("pom.print_output", true)
	name := fullName("PathOutputMonitor")
	return func() ext.Listener {
		out, listed := &log{title: "path outputs"}, map[string]bool{}
		l := ext.Listener{Name: name, Finish: out.finish}
		l.Print = func(e *ext.Event) {
			before, _ := e.Recall("output").(*printed)
			e.Remember("output", &printed{before, e.Text()})
			e.Set("output", digest(e.Get("output"), e.Text())) // so that paths with different outputs never meet
		}
		l.End = func(e *ext.Event) {
			last, _ := e.Recall("output").(*printed)
			output := last.String()
			lines := linesOf(output)
			if lists && !listed[output] && out.wants(e) {
				listed[output] = true
				out.lines = append(append(out.lines, lines[:min(len(lines), LogLines)]...), outputSeparator)
			}
			fits := func(spec outputSpec) bool { return spec.fits(lines) }
			if slices.ContainsFunc(forbidden, fits) {
				e.Fail(name, "illegal output (matching inverse spec): "+output)
			} else if allowed != nil && !slices.ContainsFunc(allowed, fits) {
				e.Fail(name, "unmatched output: "+output)
			}
		}
		return l
	}
}

func digest(before int64, text string) int64 {
	h := fnv.New64a()
	_, _ = h.Write(append(binary.LittleEndian.AppendUint64(nil, uint64(before)), text...)) // a hash takes any bytes
	return int64(h.Sum64())
}
