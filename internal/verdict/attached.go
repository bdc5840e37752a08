package verdict

// Attach leaves a feature's own findings with a result, for the command to present.
func (r *Result) Attach(findings any) { r.Attachments = append(r.Attachments, findings) }

// Attached lists the findings of one type.
func Attached[T any](results ...*Result) (all []T) {
	for _, r := range results {
		for _, findings := range r.Attachments {
			if found, is := findings.(T); is {
				all = append(all, found)
			}
		}
	}
	return all
}
