package sarif

import (
	"fmt"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// maxFlowSteps keeps a log within what services accept.
const maxFlowSteps = 500

// codeFlow has a flow for each thread, and numbers the steps across them. It is nil if there are none.
func codeFlow(at locator, explanation *trace.Explanation) *sarif.CodeFlow {
	if explanation == nil {
		return nil
	}
	flow, flows := sarif.NewCodeFlow(), map[*trace.Thread]*sarif.ThreadFlow{}
	chosen := trace.Abridge(explanation.Steps, maxFlowSteps)
	for _, i := range chosen {
		step := &explanation.Steps[i]
		if step.Place == nil { // viewers reject a step that is nowhere
			continue
		}
		if flows[step.Thread] == nil {
			flows[step.Thread] = sarif.NewThreadFlow().WithID(step.Thread.Name).WithMessage(message("Thread " + step.Thread.Name))
			flow.AddThreadFlow(flows[step.Thread])
		}
		location := sarif.NewThreadFlowLocation().WithExecutionOrder(i + 1).
			WithLocation(at.location(step.Place).WithMessage(message(step.Thread.Name + ": " + strings.Join(step.Deeds, ", "))))
		if step.Key {
			location.WithImportance("essential")
		}
		flows[step.Thread].AddLocation(location)
	}
	if len(flows) == 0 {
		return nil
	}
	if len(chosen) < len(explanation.Steps) {
		flow.WithMessage(message(fmt.Sprintf("%d of the %d steps that the failure depends on.", len(chosen), len(explanation.Steps))))
	}
	return flow
}
