package mariadb

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

const optionFileSpace = " \t\n\v\f\r"

// option is one option line of an option file.
type option struct {
	line int
	// group and name are in lower case, and each - in name is replaced with _.
	group, name string
	// value is the option's value without quotes. hasValue distinguishes "name=" from "name".
	value    string
	hasValue bool
}

// optionFile is parsed option-file text.
type optionFile struct {
	options []option
	// includeLines are the line numbers of !include and !includedir directives.
	includeLines []int
	// malformedLines are the line numbers of group headers without "]".
	malformedLines []int
}

// parseOptionFile parses text like MariaDB's mysys/my_default.c. Parsing starts in the
// group [mysqld].
func parseOptionFile(text string) optionFile {
	var file optionFile
	group, lineNumber := "mysqld", 0
	for line := range strings.Lines(text) {
		lineNumber++
		switch line = strings.Trim(line, optionFileSpace); {
		case line == "" || line[0] == '#' || line[0] == ';':
		case line[0] == '!':
			if strings.HasPrefix(strings.TrimLeft(line[1:], optionFileSpace), "include") {
				file.includeLines = append(file.includeLines, lineNumber)
			}
		case line[0] == '[':
			header, _, closed := strings.Cut(line[1:], "]")
			if !closed {
				file.malformedLines = append(file.malformedLines, lineNumber)
			}
			// The server does not trim leading spaces in a group name, so it ignores the group
			// "[ mysqld]".
			group = strings.ToLower(strings.TrimRight(header, optionFileSpace))
		default:
			name, value, hasValue := strings.Cut(removeEndComment(line), "=")
			name = strings.ReplaceAll(strings.ToLower(strings.Trim(name, optionFileSpace)), "-", "_")
			file.options = append(file.options, option{lineNumber, group, name, unquoteValue(value), hasValue})
		}
	}
	return file
}

// removeEndComment truncates line at the first # outside quotes.
func removeEndComment(line string) string {
	var openQuote rune
	escaped := false
	for i, character := range line {
		switch {
		case character == '#' && openQuote == 0:
			return line[:i]
		case escaped:
		case character == openQuote:
			openQuote = 0
		case openQuote == 0 && (character == '"' || character == '\''):
			openQuote = character
		}
		escaped = openQuote != 0 && character == '\\' && !escaped
	}
	return line
}

// unquoteValue removes the enclosing quotes from value. It does not decode escape sequences,
// because no optionRule tests for a character that they encode.
func unquoteValue(value string) string {
	value = strings.Trim(value, optionFileSpace)
	if last := len(value) - 1; last > 0 && (value[0] == '"' || value[0] == '\'') && value[last] == value[0] {
		return value[1:last]
	}
	return value
}

// resolveOption resolves o as MariaDB's mysys/my_getopt.c does: it looks up o.name or its
// abbreviation among sortedNames, and removes one prefix after each failed lookup. It returns
// the matching names, and the value that the prefixes give the option. setsMaximum reports the
// prefix maximum-, which limits only session values.
func resolveOption(o option, sortedNames []string) (matches []string, value string, setsMaximum bool) {
	name, value := o.name, o.value
	if !o.hasValue {
		value = "1"
	}
	for {
		if matches = matchOptionName(name, sortedNames); len(matches) > 0 {
			return matches, value, setsMaximum
		}
		prefix, rest, _ := strings.Cut(name, "_")
		switch prefix {
		case "skip", "disable":
			value = formatBoolean(o.value == "0")
		case "enable":
			value = formatBoolean(o.value != "0")
		case "maximum":
			setsMaximum = true
		case "loose", "autoset", "plugin":
		default:
			return nil, "", false
		}
		name = rest
	}
}

// matchOptionName returns name if it is in sortedNames, and otherwise the names that it abbreviates.
func matchOptionName(name string, sortedNames []string) []string {
	start, found := slices.BinarySearch(sortedNames, name)
	if found {
		return sortedNames[start : start+1]
	}
	end := start
	for name != "" && end < len(sortedNames) && strings.HasPrefix(sortedNames[end], name) {
		end++
	}
	return sortedNames[start:end]
}

func formatBoolean(value bool) string {
	if value {
		return "1"
	}
	return "0"
}

// parseByteSize parses text as a number with an optional binary suffix such as M. Like the
// server, it ignores text after the suffix. Sizes are capped at 1 EiB so that their sum cannot
// overflow.
func parseByteSize(text string) (size int64, valid bool) {
	text = strings.TrimPrefix(text, "+")
	suffix := strings.TrimLeft(text, "0123456789")
	number, err := strconv.ParseFloat(text[:len(text)-len(suffix)], 64)
	exponent := 0
	if suffix != "" {
		exponent = strings.Index("KMGTPE", strings.ToUpper(suffix[:1])) + 1
	}
	if err != nil || (suffix != "" && exponent == 0) {
		return 0, false
	}
	return int64(min(math.Ldexp(number, 10*exponent), 1<<60)), true
}
