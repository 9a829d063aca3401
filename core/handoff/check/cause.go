package check

import (
	"path"
	"slices"
	"strings"

	"ecc/internal/text"
)

const lookAround = 7 // lines beside a failing test's name that may say why

// addCause records a failing test or a finding. Runners name a test several times, and the fullest account is kept.
func (o *output) addCause(f finding) {
	var cause Cause
	if f.meaning == failsTest || f.meaning == namesTest {
		cause = o.test(f)
	} else {
		cause = o.flaw(f)
	}
	if cause == (Cause{}) {
		return
	}
	o.places = addPath(o.places, f.group("place"))
	o.files = addPath(o.files, f.group("file"))
	cause.Text = text.Clip(cause.Text, maxCause)
	if i, seen := o.indexOf[cause.Signature]; !seen {
		o.indexOf[cause.Signature] = len(o.causes)
		o.causes = append(o.causes, cause)
	} else if len(cause.Text) > len(o.causes[i].Text) {
		o.causes[i] = cause
	}
}

func (o *output) flaw(f finding) Cause {
	text := f.line
	switch f.runner {
	case "biome check":
		text = strings.TrimPrefix(strings.TrimRight(text, " ━"), "at ")
		if after := o.after(f.index); len(after) > 0 {
			text += ": " + strings.TrimLeft(after[0], "×✖!⚠ ")
		}
	case "eslint": // it names the file once, above its findings
		for _, line := range slices.Backward(o.before(f.index)) {
			if !strings.Contains(line, " ") && path.Ext(line) != "" {
				text = line + ":" + text
				break
			}
		}
	}
	return Cause{Signature: sign(normal(text)), Text: text}
}

// test names a failing test as its runner would take it, with the lines that say why it failed.
// The cause is empty if the line turns out to name no test.
func (o *output) test(f finding) Cause {
	name, class := f.group("test"), f.group("class")
	identity := name
	why := reasons(o.after(f.index))
	switch f.runner {
	case "go test": // in verbose output the reasons come first
		if why == "" {
			why = reasons(sinceLastTest(o.before(f.index)))
		}
	case "pytest":
		_, text, _ := strings.Cut(f.line, " ")
		return Cause{Signature: sign(f.group("place") + " " + name), Test: name, Text: text}
	case "mvn":
		identity = class[strings.LastIndex(class, ".")+1:] + "#" + name
		name = identity
		if f.meaning == namesTest {
			why = f.group("why")
		}
	case "gradle":
		identity = class + "." + name
		name = identity
	case "phpunit":
		identity = class + "::" + name
		name = identity
	case "rspec":
		identity = f.group("title")
		why = strings.TrimSuffix(identity+": "+reasons(o.afterHeading(identity)), ": ")
	case "bun test":
		why = reasons(sinceLastTest(o.before(f.index)))
	case "node --test":
		if o.isSuite(f) {
			return Cause{}
		}
	case "jest":
		if name == "Test suite failed to run" && len(o.after(f.index)) > 0 {
			return o.flaw(finding{line: name + ": " + o.after(f.index)[0]})
		}
		if name == "Console" || strings.Contains(name, "Warning") && !strings.Contains(name, " › ") {
			return Cause{}
		}
	}
	// Runners print a mark between a group and its test, and their filters take a space.
	name = strings.NewReplacer(" › ", " ", " > ", " ").Replace(name)
	return Cause{Signature: sign(f.group("place") + " " + identity), Test: name, Text: strings.TrimSuffix(name+": "+why, ": ")}
}

// isSuite reports whether Node names a group, which fails with its tests.
func (o *output) isSuite(f finding) bool {
	if strings.HasPrefix(f.line, "not ok") {
		return slices.ContainsFunc(o.after(f.index), func(line string) bool { return strings.Contains(line, "'subtestsFailed'") })
	}
	after := o.after(f.index)
	return len(after) == 0 || !telling().MatchString(after[0]) && !strings.HasPrefix(after[0], "'")
}

func (o *output) after(i int) []string { return o.lines[i+1 : min(i+1+lookAround, len(o.lines))] }

func (o *output) before(i int) []string { return o.lines[max(0, i-lookAround):i] }

// afterHeading returns the lines that follow "1) title".
func (o *output) afterHeading(title string) []string {
	if o.headings == nil {
		o.headings = map[string]int{}
		for i, line := range o.lines {
			if number, heading, ok := strings.Cut(line, ") "); ok && numeric(number) {
				o.headings[heading] = i
			}
		}
	}
	if i, ok := o.headings[title]; ok {
		return o.after(i)
	}
	return nil
}

// reasons joins the lines that say why a test failed, up to the next test.
func reasons(lines []string) string {
	var why []string
	var continues bool
	for _, line := range lines {
		if line = unlabel(line); beginsTest(line) {
			break
		}
		isTelling := telling().MatchString(line)
		if (isTelling || continues) && line != "error: |-" {
			why = append(why, line)
		}
		continues = (isTelling || continues) && (strings.HasSuffix(line, ":") || strings.HasSuffix(line, "|-"))
	}
	return strings.Join(slices.Compact(why), " ")
}

func sinceLastTest(lines []string) []string {
	for i, line := range slices.Backward(lines) {
		if beginsTest(line) {
			return lines[i+1:]
		}
	}
	return lines
}

func beginsTest(line string) bool {
	if number, _, ok := strings.Cut(line, ") "); ok && numeric(number) {
		return true
	}
	return strings.HasSuffix(line, " FAILED") || slices.ContainsFunc(
		[]string{"FAIL", "--- ", "---- ", "=== ", "test ", "● ", "✖ ", "(fail) ", "(pass) "},
		func(opening string) bool { return strings.HasPrefix(line, opening) })
}
