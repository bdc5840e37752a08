package config

// ReadPlain lists, in order, the assignments of a .properties file that has no layers and no directives.
func ReadPlain(file string) ([]Entry, error) {
	_, assignments, err := load(file, Place{})
	entries := make([]Entry, len(assignments))
	for i, a := range assignments {
		entries[i] = Entry{Key: a.key, Value: a.value, Place: a.place}
	}
	return entries, err
}

// Text decodes a file as a .properties file is decoded, and gives it Unix line ends.
func Text(data []byte) string { return lineEnds.Replace(decode(data)) }
