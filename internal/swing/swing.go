// Package swing closes a Swing program with a model of its user, and of a display on which nothing
// is drawn. The model is Java, in java/swing; this package puts it in place of the JDK's own.
package swing

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/eventscript"
	"github.com/sojourner-mc/sojourner/internal/jdk"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Feature is the name under which a search asks for a user.
const Feature = "ui"

// User says what the user does: follow a script, follow a tree, or explore.
type User struct {
	// Script is the text of the script, so that a counterexample does not need its File.
	File   string `json:"file,omitempty"`
	Script string `json:"script,omitempty"`
	// Tree is the binary name of a UIActionTree.
	Tree string `json:"tree,omitempty"`
	// Explore is the most actions that a user takes who tries everything.
	Explore int `json:"explore,omitempty"`
}

// String is the feature's setting.
func (u User) String() string {
	setting, _ := json.Marshal(u) // strings and numbers always can be
	return string(setting)
}

// session is a user, and what the executions of one search have found of the components.
type session struct {
	User
	// steps are those of the script. After the last comes the one at the index loop.
	steps [][]eventscript.Event
	loop  int
	tally
}

// Install equips a search with the user that a setting describes. Its error is a *verdict.InputError.
func Install(o *engine.Options, setting string) error {
	s := &session{}
	if json.Unmarshal([]byte(setting), &s.User) != nil {
		return &verdict.InputError{Text: "the saved script is damaged.\nCheck the program again."}
	}
	if err := s.parse(); err != nil {
		return err
	}
	o.Library, o.Review = jdk.NewLibrary(), s.review
	registerModel(o.Library)
	registerMailbox(o.Library)
	s.registerActions(o.Library)
	return nil
}

func (s *session) parse() error {
	script, err := eventscript.Parse(s.File, s.Script)
	if err == nil && len(script.Sections) > 0 {
		err = script.Sections[0].Place.Errorf("SECTION is for statecharts; list the user's actions without it")
	}
	if err != nil {
		return &verdict.InputError{Text: err.Error()}
	}
	s.steps, s.loop = eventscript.Unroll(script.Items)
	for _, step := range s.steps {
		for _, event := range step {
			if _, target, method := event.Action(); event.String() != noAction && (!isTarget(target) || method == "") {
				return &verdict.InputError{Text: event.Place.Errorf("%s", noTarget(event.Name)).Error()}
			}
		}
	}
	return nil
}

const noAction = "NONE"

func isTarget(target string) bool {
	if digits, numbered := strings.CutPrefix(target, "#"); numbered {
		_, err := strconv.ParseUint(digits, 10, 31)
		return err == nil
	}
	return len(target) > 1 && target[0] == '$'
}

func noTarget(name string) string {
	return strconv.Quote(name) + " is no action; write $NAME.method(ARGS), #NUMBER.method(ARGS) or NONE"
}

func hasTarget(event eventscript.Event) bool { return event.Name != noAction }
