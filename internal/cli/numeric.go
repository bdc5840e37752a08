package cli

import (
	"slices"

	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/numeric"
)

type numericFlags struct {
	on     bool
	ignore []string
}

func (f *numericFlags) add(flags *pflag.FlagSet) {
	flags.BoolVar(&f.on, "numeric", false, "make integer overflow, NaN and infinite results violations")
	flags.StringArrayVar(&f.ignore, "numeric-ignore", nil, "leave out of --numeric the methods that match `PATTERN`, such as 'Crc.*'; repeatable")
}

func (f *numericFlags) prepare(o *engine.Options) error {
	switch {
	case slices.Contains(f.ignore, ""):
		return inputErrorf("--numeric-ignore has an empty pattern.\nName a class or a method, such as Crc.update or 'com.google.*'.")
	case f.on:
		o.Ask(numeric.Feature, numeric.Settings{Ignore: f.ignore, DoubleBits: numeric.DoubleBits, FloatBits: numeric.FloatBits}.String())
	case f.ignore != nil:
		return inputErrorf("--numeric-ignore has no effect by itself.\nAdd --numeric.")
	}
	return nil
}
