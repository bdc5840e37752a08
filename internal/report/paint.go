package report

import (
	"image/color"

	"charm.land/lipgloss/v2"
)

// painter colours text if it is true. It keeps to the terminal's own palette, so that any theme suits.
type painter bool

var laneColors = []color.Color{lipgloss.Cyan, lipgloss.Magenta, lipgloss.Green, lipgloss.Yellow, lipgloss.Blue}

func (p painter) apply(style lipgloss.Style, text string) string {
	if !p || text == "" {
		return text
	}
	return style.Render(text)
}

func (p painter) faint(text string) string { return p.apply(lipgloss.NewStyle().Faint(true), text) }
func (p painter) bold(text string) string  { return p.apply(lipgloss.NewStyle().Bold(true), text) }

func (p painter) verdict(hue color.Color, text string) string {
	return p.apply(lipgloss.NewStyle().Bold(true).Foreground(hue), text)
}

func (p painter) thread(lane int, name string) string {
	return p.verdict(laneColors[lane%len(laneColors)], name)
}

func (p painter) deed(lane int, key bool, text string) string {
	return p.apply(lipgloss.NewStyle().Bold(key).Foreground(laneColors[lane%len(laneColors)]), text)
}
