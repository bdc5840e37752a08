package listeners

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// SimpleDot writes the graph of the search for Graphviz, in a file named after the main class.
func SimpleDot(c *config.Config, main string) ext.Extension {
	simple := cmp.Or(main[strings.LastIndexByte(main, '.')+1:], "states")
	return graph(c, "SimpleDot", c.Path("dot.file", simple+".dot"), main)
}

// StateSpaceDot writes it under a fixed name.
func StateSpaceDot(c *config.Config, main string) ext.Extension {
	return graph(c, "StateSpaceDot", "jpf-state-space.dot", main)
}

var dotQuoted = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace

func graph(c *config.Config, name string, file, main string) ext.Extension {
	style := map[string]string{
		"graph": "pad=0.5", "node": "shape=circle,style=filled,fillcolor=white", "edge": "fontsize=10,fontname=Helvetica",
		"start_node": "fillcolor=green", "end_node": "shape=doublecircle,fillcolor=cyan", "error_node": "color=red,fillcolor=lightcoral",
		"new_edge": "arrowhead=normal", "visited_edge": "arrowhead=vee",
	}
	for part, fallback := range style {
		style[part] = c.String("dot."+part+"_attr", fallback)
	}
	titled := c.Bool("dot.show_target", false)
	return func() ext.Listener {
		out, states, ends := &log{}, stateNumbers{}, 0
		// atEnd is set if the latest transition ended its execution, and was drawn.
		atEnd := false
		l := ext.Listener{Name: fullName(name)}
		l.Transition = func(e *ext.Event) {
			if atEnd = false; !out.wants(e) {
				return
			}
			step, label, edge := e.Step(), choiceText(e.Step().Choice), style["new_edge"]
			from, to := states.of(step.From), ""
			if atEnd = step.To == 0; atEnd {
				ends++
				to = fmt.Sprint("end", ends)
				out.printf(`%s [label="",%s]`, to, style["end_node"])
			} else if to, label = fmt.Sprint(states.of(step.To)), label+"\nto "+sourceLine(e.Place()); !step.New {
				edge = style["visited_edge"]
			}
			out.printf(`%d -> %s [label="%s",%s]`, from, to, dotQuoted(label), edge)
		}
		l.Violation = func(e *ext.Event) {
			if atEnd {
				out.printf(`end%d [xlabel="%s",%s]`, ends, dotQuoted(e.Kind()), style["error_node"])
			}
		}
		l.Finish = func(r *ext.Report) {
			head := fmt.Sprintf("digraph {\ngraph [%s]\nnode [%s]\nedge [%s]\n0 [%s]\n", style["graph"], style["node"], style["edge"], style["start_node"])
			if titled {
				head += `label="` + dotQuoted(main) + "\"\n"
			}
			outcome := save(file, head+strings.Join(append(out.lines, "}\n"), "\n"))
			if out.omitted > 0 {
				outcome += fmt.Sprintf(", without the last %d transitions", out.omitted)
			}
			r.Add("dot file", outcome)
		}
		return l
	}
}
