package cli

import (
	"context"
	"errors"
	"os"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/project"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// open opens a program and lets ready see it. A build tool is slow, so it is asked only if no class path was given
// and the working folder does not do as one.
func (a *app) open(ctx context.Context, f *programFlags, args []string, ready func(*program) error) (*program, error) {
	r, err := f.request(args)
	if err != nil {
		return nil, err
	}
	jdk, err := classpath.FindJDK(f.jdk)
	if err != nil {
		return nil, err
	}
	attempt := func() (*program, error) {
		p, err := openProgram(ctx, jdk, r)
		if err != nil {
			return nil, err
		} else if err := ready(p); err != nil {
			p.close()
			return nil, err
		}
		return p, nil
	}
	p, err := attempt()
	_, isMistake := errors.AsType[*verdict.InputError](err)
	if _, missing := os.Stat(r.target); !isMistake || f.classPath+os.Getenv("CLASSPATH") != "" || isJar(r.target) || isSource(r.target) && missing != nil {
		return p, err
	}
	around := project.Find(".")
	if around == nil {
		return nil, err
	}
	a.say("Asking " + around.Tool() + " to build " + text.Escape(around.Folder))
	var javaHome string
	if f.jdk != "" {
		javaHome = jdk.Home
	}
	layout, err := around.Ask(ctx, javaHome)
	if err != nil {
		return nil, err
	}
	r.classPath, r.sources = joinEntries(layout.ClassPath), layout.Sources
	return attempt()
}
