package yamlfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"

	yaml "sigs.k8s.io/yaml/goyaml.v3"
)

const (
	maxDepth = 100
	// valuesPerMiB limits the decoded values per MiB of text. A value uses far more memory than its text, and
	// values in real manifests average over ten bytes.
	valuesPerMiB = 100_000
	// YAML aliases may expand a file to expansionBase bytes plus expansionFactor times its
	// size.
	expansionBase   = 4 << 20
	expansionFactor = 20
)

// Limits bounds the size of a file and of each document in it, in MiB.
type Limits struct{ File, Document int }

// File holds the text of a file with any number of YAML or JSON documents.
type File struct {
	text   []byte
	limits Limits
}

// Read reads r until EOF, and returns an error if the size exceeds limits.File.
func Read(r io.Reader, limits Limits) (File, error) {
	text, err := io.ReadAll(io.LimitReader(r, int64(limits.File)<<20+1))
	if len(text) > limits.File<<20 {
		err = fmt.Errorf("the file size exceeds the limit of %d MiB", limits.File)
	}
	return File{rewriteJSONEscapes(text), limits}, err
}

// jsonEscape matches a surrogate pair, or else any escape, so that the second backslash of \\
// does not start another escape.
var jsonEscape = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|\\.`)

// rewriteJSONEscapes rewrites the two JSON escape sequences in text that the YAML parser does
// not support: \/ and surrogate pairs.
func rewriteJSONEscapes(text []byte) []byte {
	if !json.Valid(bytes.TrimPrefix(text, []byte("\ufeff"))) {
		return text
	}
	return jsonEscape.ReplaceAllFunc(text, func(escape []byte) []byte {
		var decoded string
		if (len(escape) > 2 || escape[1] == '/') && json.Unmarshal([]byte(`"`+string(escape)+`"`), &decoded) == nil {
			return []byte(decoded)
		}
		return escape
	})
}

// Document is one non-empty YAML or JSON document of a File.
type Document struct {
	// Line is the number of the document's first line.
	Line           int
	root           *yaml.Node
	remainingBytes *int
	maxValues      int
}

// ParseDocuments yields the parsed documents one at a time, and stops after an error.
func (f File) ParseDocuments() iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		remainingBytes := expansionBase + expansionFactor*len(f.text)
		limited := &io.LimitedReader{R: bytes.NewReader(f.text)}
		decoder := yaml.NewDecoder(limited)
		for remainingBytes >= 0 {
			var node yaml.Node
			limited.N = int64(f.limits.Document)<<20 + 1
			err := decoder.Decode(&node)
			switch {
			case limited.N == 0:
				yield(Document{}, fmt.Errorf("a document's size exceeds the limit of %d MiB", f.limits.Document))
				return
			case errors.Is(err, io.EOF):
				return
			case err != nil:
				yield(Document{}, f.addLikelyCause(err))
				return
			}
			root := node.Content[0]
			if root.ShortTag() != nullTag && !yield(Document{root.Line, root, &remainingBytes, f.limits.Document * valuesPerMiB}, nil) {
				return
			}
		}
	}
}

var pasteArtifactPattern = regexp.MustCompile("(?m)^ *\t|^```|[:-]\u00a0|^ *\u00a0")

// addLikelyCause appends to err the line number of the first copy-and-paste artifact in the
// file, which the YAML parser's error does not identify.
func (f File) addLikelyCause(err error) error {
	match := pasteArtifactPattern.FindIndex(f.text)
	if match == nil {
		return err
	}
	cause := map[byte]string{'\t': "is indented with a tab", '`': "is a Markdown fence", 0xa0: "has a no-break space"}[f.text[match[1]-1]]
	return fmt.Errorf("%w (line %d %s)", err, 1+bytes.Count(f.text[:match[0]], []byte("\n")), cause)
}
