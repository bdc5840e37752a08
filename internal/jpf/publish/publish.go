// Package publish writes a result as Java PathFinder's console and XML publishers lay it out.
// A figure that we do not have is left out.
package publish

import (
	"fmt"
	"os"
	"os/user"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Topics lists, for each phase of a search, the topics that a publisher can be asked for.
var Topics = map[string][]string{
	"start":              {"jpf", "sut", "platform", "user", "dtg", "config"},
	"property_violation": {"error", "snapshot", "trace", "output", "statistics"},
	"constraint":         {"constraint", "snapshot", "trace", "output", "statistics"},
	"finished":           {"result", "statistics"},
	"probe":              {"statistics"},
}

// Phases holds the topics that a publisher was asked for, by phase.
type Phases map[string][]string

// Search is what is known before a search begins.
type Search struct {
	// Version is Sojourner's, and Java that of the JDK whose library runs.
	Version, Java string
	Main          string
	Args          []string
	// Files are those that the Entries were read from.
	Files   []string
	Entries []config.Entry
	Started time.Time
	// Property names the class that reports a kind of violation.
	Property func(verdict.Kind) string
}

func (s *Search) banner() string {
	return "Sojourner " + s.Version + ", a model checker for Java that reads .jpf files"
}

// call is `shop.Main.main("a","b")`.
func (s *Search) call() string {
	var quoted []string
	for _, arg := range s.Args {
		quoted = append(quoted, `"`+arg+`"`)
	}
	return text.Escape(s.Main + ".main(" + strings.Join(quoted, ",") + ")")
}

func (s *Search) settings() []config.Entry {
	return slices.DeleteFunc(slices.Clone(s.Entries), func(e config.Entry) bool { return e.Value == "" })
}

func date(t time.Time) string { return t.Format("1/2/06, 3:04 PM") }

// clock is hh:mm:ss.
func clock(elapsed time.Duration) string {
	seconds := int(elapsed.Seconds())
	return fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

// platform lists names and values.
func (s *Search) platform() [][2]string {
	host, _ := os.Hostname() // it is left empty if unknown
	return [][2]string{{"hostname", host}, {"arch", runtime.GOARCH}, {"os", runtime.GOOS}, {"java", s.Java}}
}

func userName() string {
	if current, err := user.Current(); err == nil {
		return current.Username
	}
	return os.Getenv("USER")
}
