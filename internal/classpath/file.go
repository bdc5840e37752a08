package classpath

// File returns the first file of a relative, slash-separated name in the path's entries, or nil.
func (p *Path) File(name string) ([]byte, error) {
	for _, s := range p.sources {
		if data, err := s.read(name); data != nil || err != nil {
			return data, err
		}
	}
	return nil, nil
}
