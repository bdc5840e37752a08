package coverage

import "encoding/json"

// The JSON shape is a promise to users.
type (
	jsonReport struct {
		Complete     bool              `json:"complete"`
		Total        Figures           `json:"total"`
		Classes      []jsonClass       `json:"classes"`
		Requirements []jsonRequirement `json:"requirements"`
	}
	jsonClass struct {
		Name string `json:"name"`
		File string `json:"file,omitempty"`
		Figures
		MissedLines []int    `json:"missedLines"`
		PartLines   []int    `json:"partLines"`
		NeverRan    []string `json:"neverRan"`
	}
	jsonRequirement struct {
		ID      string `json:"id"`
		Text    string `json:"text,omitempty"`
		Covered bool   `json:"covered"`
		Claimed bool   `json:"claimed"`
		Listed  *bool  `json:"listed,omitempty"`
		Figures
		NeverRan []string `json:"neverRan"`
	}
)

// JSON is the report for programs. An empty list is [], never null.
func (r *Report) JSON() ([]byte, error) {
	report := jsonReport{r.Complete, Sum(MethodsOf(r.Classes...)), []jsonClass{}, []jsonRequirement{}}
	for _, class := range r.Classes {
		lines := byFile(class.Methods)[0].lines
		report.Classes = append(report.Classes, jsonClass{
			class.Name, r.Locate(class), Sum(class.Methods),
			append([]int{}, linesWhere(lines, func(l line) bool { return !l.ran })...),
			append([]int{}, linesWhere(lines, func(l line) bool { return l.ran && l.lacking })...),
			neverRan(class.Methods),
		})
	}
	for _, q := range r.Requirements(r.Document) {
		var listed *bool
		if r.Document != nil {
			listed = &q.Listed
		}
		report.Requirements = append(report.Requirements, jsonRequirement{q.ID, q.Text, q.Covered(), q.Claimed, listed, Sum(q.Methods), neverRan(q.Methods)})
	}
	return json.Marshal(report)
}

func neverRan(methods []*Method) []string {
	names := []string{}
	for _, m := range methods {
		if !m.Ran() {
			names = append(names, m.String())
		}
	}
	return names
}
