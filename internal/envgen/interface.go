package envgen

import (
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// Interface lists what the unit offers and what it needs.
func (u *Unit) Interface() string {
	var page strings.Builder
	section := func(title string, lines []string) {
		if len(lines) > 0 {
			page.WriteString("\n" + text.Escape(title) + "\n")
		}
		for _, line := range lines {
			page.WriteString("  " + text.Escape(line) + "\n")
		}
	}
	for _, class := range u.named {
		var members, handlers []string
		for _, m := range u.offers(class) {
			if u.isHandler(class, m) {
				handlers = append(handlers, describe(m))
			} else {
				members = append(members, describe(m))
			}
		}
		if members == nil && handlers == nil {
			members = []string{"nothing"}
		}
		section(javasrc.Dotted(class.Name)+" offers", members)
		section(javasrc.Dotted(class.Name)+" handles events in", handlers)
	}
	needs := map[bool][]string{}
	for _, class := range u.mentions {
		lines := []string{javasrc.Dotted(class)}
		if u.Class(class) == nil {
			lines[0] += " (not on the class path)"
		}
		for _, m := range u.uses {
			if m.Class.Name == class {
				lines = append(lines, "  "+describe(m))
			}
		}
		if !strings.HasPrefix(class, "java/lang/invoke/") { // javac's own business
			needs[u.InJDK(class)] = append(needs[u.InJDK(class)], lines...)
		}
	}
	section("The unit needs", needs[false])
	section("The unit needs, from the JDK", needs[true])
	return page.String()[1:]
}

func describe(m javasrc.Member) string {
	line := m.Brief()
	if _, result := m.Types(); m.Name != javasrc.Constructor {
		line = javasrc.Simple(result) + " " + line
	}
	if m.Is(cf.AccStatic) {
		line = "static " + line
	}
	separator := " throws "
	for _, class := range m.Throws() {
		line, separator = line+separator+javasrc.Simple(javasrc.TypeOf(class)), ", "
	}
	return line
}
