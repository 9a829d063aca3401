package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"ecc/internal/config"
	"ecc/internal/project"
	"ecc/internal/text"
)

// An answer is one setting that setup writes to a config.yaml.
type answer struct {
	folder     project.Checkout
	file       string
	key, value string
}

// settingsFrom checks --tier and --models-dir before anything is written.
func settingsFrom(p *project.Project, flags setupFlags) ([]answer, error) {
	var answers []answer
	if tier := strings.ToLower(flags.tier); tier != "" {
		if slices.Contains(config.Tiers, "tier"+tier) {
			tier = "tier" + tier
		}
		if !slices.Contains(config.Tiers, tier) {
			return nil, fmt.Errorf("--tier: %w", text.Unknown("tier", tier, config.Tiers))
		}
		if tier == "tier4" {
			return nil, fmt.Errorf("--tier: tier4 sends sessions to an endpoint, so no project can choose it "+
				"(set compression.tier and compression.external in %s)", config.UserFile())
		}
		answers = append(answers, answer{p.Main(), project.ConfigFile, "compression.tier", tier})
	}
	if dir := flags.modelsDir; dir != "" {
		if !strings.HasPrefix(dir, "~/") { // The settings reader expands that.
			dir, _ = filepath.Abs(dir)
		}
		if info, err := os.Stat(dir); err == nil && !info.IsDir() {
			return nil, fmt.Errorf("--models-dir: %s is a file (name a folder)", dir)
		}
		setting, ok := userSetting("models_dir", dir)
		if !ok {
			return nil, errors.New("--models-dir: there is no home folder to save it in (set ECC_MODELS_DIR instead)")
		}
		answers = append(answers, setting)
	}
	return answers, nil
}

// userSetting returns a setting for the user's own file, or false without a home folder.
func userSetting(key, value string) (answer, bool) {
	file := config.UserFile()
	if behind, err := filepath.EvalSymlinks(file); err == nil && file != "" {
		file = behind // The user's own link, as dotfile managers make.
	}
	return answer{project.Checkout{Dir: filepath.Dir(file)}, filepath.Base(file), key, value}, file != ""
}

func (a answer) path() string { return filepath.Join(a.folder.Dir, a.file) }

// save sets the key, keeping the file's other settings and its comments.
func (a answer) save() error {
	if err := os.MkdirAll(a.folder.Dir, 0o700); err != nil {
		return err
	}
	source, err := a.folder.ReadText(a.file)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	changed, err := setYAML(source, a.key, a.value)
	if err != nil {
		return fmt.Errorf("%s is left alone: %w (mend it and try again)", a.path(), err)
	}
	if changed == source {
		return nil
	}
	mode := os.FileMode(0o644)
	if info, err := os.Stat(a.path()); err == nil {
		mode = info.Mode().Perm()
	}
	if err := a.folder.Replace(a.file, []byte(changed), mode); err != nil {
		return err
	}
	say("  set %s to %s in %s", a.key, a.value, a.path())
	return nil
}

func setYAML(source, key, value string) (string, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(source), &document); err != nil {
		return "", err
	}
	var out bytes.Buffer
	if document.Kind == 0 { // Nothing but comments, which the parser drops.
		document = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{Kind: yaml.MappingNode}}}
		if source != "" {
			out.WriteString(strings.TrimRight(source, "\r\n") + "\n")
		}
	}
	node := yamlValue(document.Content[0], key)
	if node == nil {
		return "", fmt.Errorf("it has no place for %s, since it is not laid out as keys and values", key)
	}
	if node.Value == value {
		return source, nil
	}
	node.Content = nil
	node.SetString(value)
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(&document), encoder.Close())
	return out.String(), err
}

// yamlValue returns the node of a dotted key, in any spelling that package config reads, adding it if need be.
func yamlValue(node *yaml.Node, key string) *yaml.Node {
	if node.Tag == "!!null" {
		node.Kind, node.Tag, node.Value = yaml.MappingNode, "", ""
	}
	if node.Kind != yaml.MappingNode {
		return nil
	}
	first, rest, nested := strings.Cut(key, ".")
	var branch *yaml.Node
	for pair := range slices.Chunk(node.Content, 2) {
		switch strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(pair[0].Value)) {
		case key:
			return pair[1]
		case first:
			branch = pair[1]
		}
	}
	if branch == nil {
		branch = &yaml.Node{Kind: yaml.MappingNode}
		node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: first}, branch)
	}
	if nested {
		return yamlValue(branch, rest)
	}
	return branch
}
