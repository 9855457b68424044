package mariadb

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/quote"
	"github.com/setwright/setwright/validate"
)

// validationResult holds the validation errors and warnings of one check.
type validationResult struct {
	errs     field.ErrorList
	warnings []string
}

// addConfigMessage adds message for the given line of spec.Config, as a warning if isWarning
// is true and otherwise as an error. message must not contain the line's value, which can be a
// password.
func (r *validationResult) addConfigMessage(line int, isWarning bool, message string) {
	message = fmt.Sprintf("line %d: %s", line, message)
	if isWarning {
		r.warnings = append(r.warnings, "config: "+message)
	} else {
		r.errs = append(r.errs, field.Forbidden(field.NewPath("config"), message))
	}
}

// checkServerSettings checks config, providerOptions, and the memory and storage that they need.
func (b *builder) checkServerSettings() validationResult {
	result := validationResult{errs: validate.CheckConfigFile("config", b.spec.Config)}
	if len(result.errs) == 0 {
		b.checkSizing(&result, b.checkConfig(&result))
	}
	b.checkProviderOptions(&result)
	return result
}

func (b *builder) checkProviderOptions(result *validationResult) {
	for key, value := range b.spec.ProviderOptions {
		path := field.NewPath("providerOptions").Key(key)
		result.errs = append(result.errs, validate.CheckRequiredString(path, key, validate.NewCharsetValidator(128, "._"))...)
		result.errs = append(result.errs, validate.CheckRequiredString(path, value, validate.NewCharsetValidator(1024, "._-:/+,!@"))...)
		switch key {
		case "pc.recovery", "pc.bootstrap", "pc.ignore_sb", "pc.ignore_quorum", "pc.wait_prim", "gmcast.listen_addr",
			"base_host", "base_port", "base_dir", "ist.recv_addr", "ist.recv_bind",
			"socket.ssl", "socket.ssl_cert", "socket.ssl_key", "socket.ssl_ca", "socket.dynamic":
			result.errs = append(result.errs, field.Forbidden(path, "is reserved: the bootstrap election or TLS between members depends on it"))
		case "gcs.vote_policy":
			if value != "0" {
				result.errs = append(result.errs, field.Invalid(path, value, "must be 0; any other value lets a minority of members win an inconsistency vote"))
			}
		case "pc.weight":
			if value != "1" {
				result.errs = append(result.errs, field.Invalid(path, value, "must be 1; during a rolling update to another weight, a single member can have quorum"))
			}
		case "pc.npvo":
			if !newValueMatcher("0", "off", "false", "no")(value) {
				result.warnings = append(result.warnings,
					path.String()+": after a forced bootstrap, the new primary component overrides the one that has the acknowledged writes")
			}
		}
	}
}

// checkConfig adds the errors and warnings for spec.Config to result. It returns the effective
// values of the server options that have a rule.
func (b *builder) checkConfig(result *validationResult) map[string]string {
	if b.spec.Config == "" {
		return nil
	}
	file := parseOptionFile(quote.NormalizeText(b.spec.Config))
	for _, line := range file.malformedLines {
		result.addConfigMessage(line, false, "the group header lacks its closing ]")
	}
	for _, line := range file.includeLines {
		result.addConfigMessage(line, true, "the options in included files cannot be validated")
	}
	serverValues := map[string]string{}
	for _, scope := range optionScopes {
		for _, o := range b.resolveOptions(result, scope, file.options) {
			if rule := scope.rules[o.name]; rule.isAllowed == nil || !rule.isAllowed(o.value) {
				result.addConfigMessage(o.line, rule.isWarning, o.name+" "+rule.message)
			}
			if scope == serverScope && !o.setsMaximum {
				serverValues[o.name] = o.value
				b.checkPathOption(result, o)
			}
		}
	}
	return serverValues
}

// resolvedOption is an option with its unabbreviated name, without prefixes such as loose- or
// skip-.
type resolvedOption struct {
	line        int
	name, value string
	setsMaximum bool
}

// resolveOptions returns the last occurrence in options of each option for which scope has a
// rule.
func (b *builder) resolveOptions(result *validationResult, scope *optionScope, options []option) []resolvedOption {
	var resolved []resolvedOption
	seriesSuffix := "-" + b.Version().FormatSeries()
	for _, o := range options {
		if !slices.Contains(scope.groups, strings.TrimSuffix(o.group, seriesSuffix)) {
			continue
		}
		switch names, value, setsMaximum := resolveOption(o, scope.sortedNames); len(names) {
		case 0:
		case 1:
			resolved = slices.DeleteFunc(resolved, func(r resolvedOption) bool { return r.name == names[0] && r.setsMaximum == setsMaximum })
			resolved = append(resolved, resolvedOption{o.line, names[0], value, setsMaximum})
		default:
			result.addConfigMessage(o.line, false, o.name+" is an ambiguous abbreviation of "+names[0]+" and "+names[1])
		}
	}
	return resolved
}

// checkPathOption reports in result if the option o places data or log files outside the data
// volume.
func (b *builder) checkPathOption(result *validationResult, o resolvedOption) {
	if !slices.Contains(strings.Fields(pathOptions), o.name) {
		return
	}
	// innodb_data_file_path is a list of PATH:SIZE.
	for entry := range strings.SplitSeq(o.value, ";") {
		location, _, _ := strings.Cut(entry, ":")
		switch location = resolveDataPath(location); {
		case isInsideDirectory(location, dataDir):
		case b.isInsideExtraMount(location):
			result.addConfigMessage(o.line, true, o.name+" is outside the data volume; its mount must be persistent and separate for each member")
		default:
			result.addConfigMessage(o.line, false, o.name+" must be inside "+dataDir+
				" or an extraMounts path; the container's other directories are read-only or lost at a restart")
		}
	}
}

// isInsideExtraMount reports whether location is under a path in extraMounts. It also
// accepts any location if podTemplatePatch contains a mountPath.
func (b *builder) isInsideExtraMount(location string) bool {
	for _, extra := range b.spec.ExtraMounts {
		for _, mount := range extra.Mounts {
			if isInsideDirectory(location, path.Clean(mount.MountPath)) {
				return true
			}
		}
	}
	return b.spec.PodTemplatePatch != nil && strings.Contains(string(b.spec.PodTemplatePatch.Raw), "mountPath")
}

// resolveDataPath returns location as an absolute path; the server's working directory is dataDir.
func resolveDataPath(location string) string {
	if path.IsAbs(location) {
		return path.Clean(location)
	}
	return path.Join(dataDir, location)
}

func isInsideDirectory(location, directory string) bool {
	return strings.HasPrefix(location+"/", directory+"/")
}
