package coverage

import (
	"reflect"
	"strings"
	"testing"
)

func TestDocumentsAsPeopleSaveThem(t *testing.T) {
	want := []Requirement{{ID: "V-1", Text: "Opens, fully", Listed: true}, {ID: "V 2", Text: "Shuts", Listed: true}}
	for name, content := range map[string]string{
		"list":     "# Valves\nV-1: Opens, fully\n\n\"V 2\" Shuts",
		"windows":  "\uFEFFV-1 \t Opens, fully  \r\n\"V 2\" = Shuts\r\n",
		"bullets":  "- **V-1** - Opens, fully\n* \"V 2\": Shuts\n",
		"bare csv": "V-1,\"Opens, fully\"\n\"V 2\",Shuts\n",
		"csv":      "Valves,,\nOwner,Description,ID\nann,\"Opens,\nfully\",V-1\n,,\nbob,Shuts,V 2\n",
		"tabs":     "ID\tWhat\nV-1\tOpens, fully\nV 2\tShuts\n",
		"markdown": "| Id | Text |\n| --- | --- |\n| V-1 | Opens, fully |\n| `V 2` | Shuts |\n",
	} {
		if got, err := ParseDocument("f", []byte(content)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestBadDocuments(t *testing.T) {
	for content, want := range map[string]string{
		"A one\nB two\nA three":                 `f:3 repeats the id "A" of line 1`,
		"# nothing\n":                           "lists no requirement",
		"A one\nB caf\xe9":                      "f:2 is not UTF-8",
		strings.Repeat("x", MaxDocumentBytes+1): "larger than 4 MB",
	} {
		if _, err := ParseDocument("f", []byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzParseDocument(f *testing.F) {
	f.Add("id;text\n\"A\";\"b\n")
	f.Add("- \"A\": \"")
	f.Fuzz(func(t *testing.T, content string) {
		if all, err := ParseDocument("f", []byte(content)); (err == nil) != (len(all) > 0) {
			t.Errorf("got %v, %v", all, err)
		}
	})
}
