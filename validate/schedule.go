package validate

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// cronField is the range of one of the five fields of a cron expression. names lists the
// aliases of low, low+1 and so on, separated by spaces.
type cronField struct {
	low, high int
	names     string
}

// IsCronSchedule validates that schedule is a valid CronJob schedule. It reimplements the API
// server's check, which is not part of apimachinery.
func IsCronSchedule(schedule string) []string {
	if isValidSchedule(schedule) {
		return nil
	}
	return []string{`must be five cron fields ("0 3 * * *"), a name such as "@daily", or "@every" and a duration`}
}

func isValidSchedule(schedule string) bool {
	if interval, found := strings.CutPrefix(schedule, "@every "); found {
		period, err := time.ParseDuration(interval)
		return err == nil && period >= time.Second
	}
	switch schedule {
	case "@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly":
		return true
	}
	fields := [...]cronField{
		{0, 59, ""}, {0, 23, ""}, {1, 31, ""},
		{1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"},
		{0, 6, "sun mon tue wed thu fri sat"},
	}
	expressions := strings.Fields(schedule)
	if len(expressions) != len(fields) {
		return false
	}
	for i, text := range expressions {
		for term := range strings.SplitSeq(text, ",") {
			if !fields[i].isValidTerm(term) {
				return false
			}
		}
	}
	return true
}

func (f cronField) isValidTerm(term string) bool {
	span, step, hasStep := strings.Cut(term, "/")
	if n, err := strconv.Atoi(step); hasStep && (err != nil || n < 1) {
		return false
	}
	if span == "*" || span == "?" {
		return true
	}
	first, last, isRange := strings.Cut(span, "-")
	if !isRange {
		last = first
	}
	from, to := f.parseValue(first), f.parseValue(last)
	return f.low <= from && from <= to && to <= f.high
}

// parseValue returns the number that text represents, or f.low-1 for an unknown name.
func (f cronField) parseValue(text string) int {
	if n, err := strconv.Atoi(text); err == nil {
		return n
	}
	return f.low + slices.Index(strings.Fields(f.names), strings.ToLower(text))
}
