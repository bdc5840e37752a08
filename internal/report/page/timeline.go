package page

// timeline is the values that something takes, each with the moment from which it holds.
type timeline[T comparable] struct {
	From   []int `json:"from,omitempty"`
	Values []T   `json:"values,omitempty"`
}

// set must be called in order of time. Of the values that one moment sees, it keeps the last.
func (t *timeline[T]) set(moment int, value T) {
	if last := len(t.From) - 1; last >= 0 && t.From[last] == moment {
		t.From, t.Values = t.From[:last], t.Values[:last]
	}
	if len(t.Values) == 0 || t.Values[len(t.Values)-1] != value {
		t.From, t.Values = append(t.From, moment), append(t.Values, value)
	}
}
