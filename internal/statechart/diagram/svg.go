package diagram

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/text"
)

const (
	margin        = 16
	longestLine   = 110
	arrowLength   = 7
	arrowHalfSpan = 3.5
)

// Each mark differs from the others by more than its colour.
const style = `text{font-family:"DejaVu Sans Mono",Menlo,Consolas,monospace;font-size:12px;fill:currentColor}
.name{font-size:14px;font-weight:bold}
rect,path,circle{stroke:currentColor;stroke-width:1.2;fill:none}
.solid{fill:currentColor;stroke:none}
.uncovered{color:#6e7781}.covered{color:#1b3a5c}.path,.failing{color:#b3261e}
rect.uncovered,path.uncovered{stroke-dasharray:5 4}text.uncovered{font-style:italic}
rect.path,path.path{stroke-width:2.4}rect.failing{stroke-width:4}text.path,text.failing{font-weight:bold}
rect.uncovered{fill:#fff}rect.covered,rect.path{fill:#dfeaf6}rect.failing{fill:#fde3e0}
rect.composite{fill:#1b3a5c;fill-opacity:.035}`

func (m Mark) class() string { return [...]string{"uncovered", "covered", "path", "failing"}[m] }

type canvas struct{ strings.Builder }

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(&c.Builder, format+"\n", args...) }

func escaped(plain string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text.Escape(plain))) // a Builder does not fail
	return out.String()
}

// SVG draws a chart.
func SVG(w io.Writer, chart *Chart) error {
	root, lines := layOut(chart)
	var c canvas
	width, y := root.w, float64(margin)
	for _, line := range chart.Caption {
		line = text.Clip(line, longestLine)
		c.text(margin, y+nameSize, "name covered", line)
		width, y = max(width, textWidth(text.Escape(line), nameSize)), y+nameSize+6
	}
	width = max(width, c.legend(y+4, chart))
	root.x, root.y = margin, y+2*lineHeight+4
	c.node(root)
	for _, l := range lines {
		c.line(l)
	}
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0[1]f" height="%.0[2]f" viewBox="0 0 %.0[1]f %.0[2]f" role="img">
<title>%[3]s</title>
<style>%[4]s</style>
<rect width="100%%" height="100%%" style="fill:#fff;stroke:none"/>
%[5]s</svg>
`, width+2*margin, root.y+root.h+margin, escaped(root.name), style, c.String())
	return err
}

// legend explains the marks that the chart could have, and returns its width.
func (c *canvas) legend(y float64, chart *Chart) float64 {
	keys, x := []Label{{"covered", Covered}, {"not covered", Uncovered}}, float64(margin)
	for _, s := range chart.States {
		if s.Mark == Failing {
			keys = append(keys, Label{"the failing path, by event", OnPath})
			break
		}
	}
	for _, key := range keys {
		c.printf(`<rect class="%s" x="%.0f" y="%.0f" width="24" height="14" rx="4"/>`, key.Mark.class(), x, y)
		c.text(x+30, y+11, key.Mark.class(), key.Text)
		x += 30 + textWidth(key.Text, labelSize) + nodeGap
	}
	return x - margin
}

func (c *canvas) text(x, y float64, class, plain string) {
	c.printf(`<text class="%s" x="%.1f" y="%.1f">%s</text>`, class, x, y, escaped(plain))
}

func (c *canvas) labels(x, y float64, labels []Label) {
	for i, label := range labels {
		c.text(x, y+float64(i+1)*lineHeight-4, label.Mark.class(), label.Text)
	}
}

func (c *canvas) node(n *node) {
	x, y := n.origin()
	switch class := n.mark.class(); n.shape {
	case initial:
		c.printf(`<circle class="solid %s" cx="%.1f" cy="%.1f" r="%d"/>`, class, x+n.w/2, y+n.h/2, dotSize/2)
	case final:
		c.printf(`<g class="%s"><circle cx="%.1[2]f" cy="%.1[3]f" r="%[4]d"/><circle class="solid" cx="%.1[2]f" cy="%.1[3]f" r="%[5]d"/></g>`,
			class, x+n.w/2, y+n.h/2, ringSize/2, dotSize/2)
	case waypoint:
		c.labels(x+labelInset, y, n.labels)
	case heading:
		c.title(x, y, n)
	case box:
		if n.children != nil {
			class += " composite"
		}
		if c.printf(`<rect class="%s" x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="8"/>`, class, x, y, n.w, n.h); n.children == nil {
			c.title(x+padding, y, n)
		}
	}
	for _, layer := range n.layers {
		for _, member := range layer {
			c.node(member)
		}
	}
}

func (c *canvas) title(x, y float64, n *node) {
	c.text(x, y+20, "name "+n.mark.class(), n.name)
	c.labels(x, y+nameHeight-3, n.labels)
}

func (c *canvas) line(l *line) {
	points := l.points()
	tip := points[len(points)-1]
	back := float64(-arrowLength)
	if l.upward {
		back = arrowLength
	}
	// The line stops at the foot of its arrow.
	for i := len(points) - 1; i > len(points)-3 && math.Abs(points[i].y-tip.y) < arrowLength; i-- {
		points[i].y = tip.y + back
	}
	var path strings.Builder
	fmt.Fprintf(&path, "M%.1f %.1f", points[0].x, points[0].y)
	for i, to := range points[1:] {
		if from := points[i]; math.Abs(from.x-to.x) > 0.05 {
			middle := (from.y + to.y) / 2
			fmt.Fprintf(&path, "C%.1f %.1f %.1f %.1f %.1f %.1f", from.x, middle, to.x, middle, to.x, to.y)
		} else if from.y != to.y {
			fmt.Fprintf(&path, "V%.1f", to.y)
		}
	}
	c.printf(`<path class="%s" d="%s"/>`, l.mark.class(), path.String())
	c.printf(`<path class="solid %s" d="M%.1f %.1fl%g %gh%gz"/>`, l.mark.class(), tip.x, tip.y, -arrowHalfSpan, back, 2*arrowHalfSpan)
}
