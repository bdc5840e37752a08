package trace

// Slice marks, by ID, some events and all that they depend on through Causes.
func (t *Trace) Slice(seeds ...int32) []bool {
	if len(t.Events) == 0 {
		return nil
	}
	marked := make([]bool, t.Events[len(t.Events)-1].ID+1)
	for _, id := range seeds {
		marked[id] = true
	}
	for i := len(t.Events) - 1; i >= 0; i-- {
		if e := &t.Events[i]; marked[e.ID] {
			for _, cause := range e.Causes {
				marked[cause] = true
			}
		}
	}
	marked[0] = false
	return marked
}
