package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// value is a flag whose text is checked as it is parsed, so that pflag's error names the flag.
type value[T any] struct {
	into  *T
	parse func(string) (T, error)
}

func parsed[T any](into *T, parse func(string) (T, error)) value[T] { return value[T]{into, parse} }

func (v value[T]) String() string { return "" }
func (v value[T]) Type() string   { return "value" }

func (v value[T]) Set(text string) (err error) {
	*v.into, err = v.parse(text)
	return err
}

func oneOf(choices ...string) func(string) (string, error) {
	return func(text string) (string, error) {
		if !slices.Contains(choices, text) {
			return "", fmt.Errorf("use one of: %s", strings.Join(choices, ", "))
		}
		return text, nil
	}
}

// either parses a flag with two settings: the default, and the one that turns an option on.
func either(off, on string) func(string) (bool, error) {
	return func(text string) (bool, error) {
		_, err := oneOf(off, on)(text)
		return text == on, err
	}
}

func parseText(text string) (string, error) {
	if text == "" {
		return "", errors.New("it must not be empty")
	}
	return text, nil
}

func upTo(most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 || n > most {
			return 0, fmt.Errorf("use a whole number from 1 to %d", most)
		}
		return n, nil
	}
}

func parseWorkers(text string) (int, error) { return upTo(4096)(text) }

func parsePreemptions(text string) (*int, error) {
	bound, err := strconv.Atoi(text)
	if err != nil || bound < 0 {
		return nil, errors.New("use a whole number from 0 up")
	}
	return &bound, nil
}

func parseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, errors.New("use a whole number from 0 up")
	}
	return seed, nil
}

func parseDuration(text string) (time.Duration, error) {
	duration, err := time.ParseDuration(text)
	if err != nil || duration <= 0 {
		return 0, errors.New("use a positive time with its unit, such as 30s, 5m or 2h")
	}
	return duration, nil
}

// parseSize reads sizes as java's -Xmx does, in powers of 1024, and also "1.5G", "4GB" and "4GiB".
func parseSize(text string) (uint64, error) {
	const units, least = "KMGT", 1 << 20
	number := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "IB"), "B")
	shift := 0
	if at := strings.IndexAny(number, units); at >= 0 && at == len(number)-1 {
		number, shift = number[:at], 10*(1+strings.IndexByte(units, number[at]))
	}
	size, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	size = math.Ldexp(size, shift)
	if err != nil || math.IsNaN(size) || size < least || size >= math.MaxInt64 {
		return 0, errors.New("use a size of 1M or more with its unit, such as 512M or 4G")
	}
	return uint64(size), nil
}
