package jpf

import (
	"fmt"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
)

const maxOutputBytes = 4 << 20

// TreeOutput is what the program printed on all paths of a search's last pass, in the order of the search.
type TreeOutput struct {
	text string
	// reportsOnly keeps just what Verify.printPathOutput prints.
	reportsOnly bool
}

func (o *TreeOutput) listener() ext.Listener {
	var printed strings.Builder
	dropped := 0
	return ext.Listener{
		Name: "vm.tree_output",
		Print: func(e *ext.Event) {
			if o.reportsOnly && e.Kind() != "report" {
				return
			}
			if dropped > 0 || printed.Len()+len(e.Text()) > maxOutputBytes {
				dropped += len(e.Text())
			} else {
				printed.WriteString(e.Text())
			}
		},
		Finish: func(*ext.Report) {
			if o.text = printed.String(); o.text != "" && !strings.HasSuffix(o.text, "\n") {
				o.text += "\n"
			}
			if dropped > 0 {
				o.text += fmt.Sprintf("[%d more bytes of output are not shown: the limit is %d MB]\n", dropped, maxOutputBytes>>20)
			}
		},
	}
}

// String is empty until the search has finished, and for nil. Otherwise it ends its last line.
func (o *TreeOutput) String() string {
	if o == nil {
		return ""
	}
	return o.text
}
