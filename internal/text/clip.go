package text

// Clip keeps the first characters of a text, and marks the cut with "...".
func Clip(text string, characters int) string {
	for i := range text {
		if characters--; characters < 0 {
			return text[:i] + "..."
		}
	}
	return text
}
