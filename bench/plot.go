package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// The size of a panel, and the edges of the axes within it.
const (
	panelWidth, panelHeight  = 400, 300
	left, right, top, bottom = 55.0, 375.0, 40.0, 250.0
)

// axis runs from zero to a round number.
type axis struct {
	step  float64
	ticks int
}

func axisUpTo(most float64) axis {
	const maxTicks = 7
	if most <= 0 {
		return axis{1, 1}
	}
	unit := math.Pow(10, math.Floor(math.Log10(most/maxTicks)))
	step := 10 * unit
	for _, factor := range []float64{5, 2, 1} {
		if most <= factor*unit*maxTicks {
			step = factor * unit
		}
	}
	return axis{step, int(math.Ceil(most / step))}
}

func (a axis) place(value, from, to float64) float64 {
	return from + (to-from)*value/(a.step*float64(a.ticks))
}

// plot draws time and memory against states, side by side, as SVG.
func plot(subject string, points []measurement) string {
	points = slices.SortedFunc(slices.Values(points), func(a, b measurement) int { return cmp.Compare(a.states, b.states) })
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="12">
<rect width="%[1]d" height="%[2]d" fill="white"/>
%[3]s<g transform="translate(%[4]d)">
%[5]s</g>
</svg>
`, 2*panelWidth, panelHeight,
		panel("Wall time, seconds: "+subject, points, func(m measurement) float64 { return m.seconds }), panelWidth,
		panel("Peak memory, MB: "+subject, points, func(m measurement) float64 { return m.megabytes }))
}

func panel(title string, points []measurement, figure func(measurement) float64) string {
	millions := func(m measurement) float64 { return float64(m.states) / 1e6 }
	var highest float64
	for _, m := range points {
		highest = max(highest, figure(m))
	}
	across, up := axisUpTo(millions(points[len(points)-1])), axisUpTo(highest)

	var svg strings.Builder
	draw := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	draw(`<text x="%g" y="22" font-weight="bold">%s</text>`, left, title)
	draw(`<text x="%g" y="%g" text-anchor="middle">States, millions</text>`, (left+right)/2, bottom+38)
	for i := range up.ticks + 1 {
		value := float64(i) * up.step
		y := up.place(value, bottom, top)
		draw(`<path d="M%g %.1fH%g" stroke="#ddd"/>`, left, y, right)
		draw(`<text x="%g" y="%.1f" text-anchor="end">%.6g</text>`, left-8, y+4, value)
	}
	for i := range across.ticks + 1 {
		value := float64(i) * across.step
		draw(`<text x="%.1f" y="%g" text-anchor="middle">%.6g</text>`, across.place(value, left, right), bottom+18, value)
	}
	draw(`<path d="M%g %gV%gH%g" fill="none" stroke="#555"/>`, left, top, bottom, right)
	var line []string
	for _, m := range points {
		x, y := across.place(millions(m), left, right), up.place(figure(m), bottom, top)
		draw(`<circle cx="%.1f" cy="%.1f" r="3.5" fill="#1f5fa8"/>`, x, y)
		line = append(line, fmt.Sprintf("%.1f,%.1f", x, y))
	}
	draw(`<polyline points="%s" fill="none" stroke="#1f5fa8" stroke-width="2"/>`, strings.Join(line, " "))
	return svg.String()
}
