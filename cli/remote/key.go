package remote

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"filippo.io/age"

	"ecc/internal/config"
	"ecc/internal/project"
	"ecc/internal/text"
)

// KeyVariable holds the key where there is no config folder to keep it in, and wins over the file.
const KeyVariable = "ECC_REMOTE_KEY"

// ErrNoKey means that neither the variable nor the file is there.
var ErrNoKey = errors.New("there is no key for the remote (run ecc remote key on a machine that has it, and give that to ecc remote key - here)")

// KeyFile returns the key's path. It is not in config.yaml, which people share with their dotfiles.
func KeyFile() string { return filepath.Join(filepath.Dir(config.UserFile()), "remote.key") }

// LoadKey returns the person's key.
func LoadKey() (*age.X25519Identity, error) {
	if given := os.Getenv(KeyVariable); given != "" {
		return ParseKey(KeyVariable, given)
	}
	if config.UserFile() == "" {
		return nil, ErrNoKey
	}
	data, err := os.ReadFile(KeyFile())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoKey
	} else if err != nil {
		return nil, err
	}
	return ParseKey(KeyFile(), text.Decode(data))
}

// ParseKey reads a key alone, or a file from age-keygen. Its error names where the text is from, and never quotes it.
func ParseKey(where, source string) (*age.X25519Identity, error) {
	for _, word := range strings.Fields(source) {
		if key, err := age.ParseX25519Identity(strings.Trim(word, `"'`)); err == nil {
			return key, nil
		}
	}
	return nil, fmt.Errorf("%s is not a whole key (it begins with AGE-SECRET-KEY-1, as ecc remote key prints it)", where)
}

// SaveKey writes the key's file. Another key that is there may be the only one to some history, so it is kept, and its new path returned.
func SaveKey(key *age.X25519Identity) (former string, err error) {
	if config.UserFile() == "" {
		return "", fmt.Errorf("there is no home folder to keep the key in (set %s)", KeyVariable)
	}
	folder := project.Checkout{Dir: filepath.Dir(KeyFile())}
	if err := os.MkdirAll(folder.Dir, 0o700); err != nil {
		return "", err
	}
	old, err := os.ReadFile(KeyFile())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if strings.Contains(text.Decode(old), key.String()) {
		return "", nil
	}
	if len(old) > 0 {
		former = KeyFile() + ".before-" + time.Now().UTC().Format("20060102T150405.000Z")
		if err := folder.Replace(filepath.Base(former), old, 0o600); err != nil {
			return "", err
		}
	}
	return former, folder.Replace(filepath.Base(KeyFile()), []byte(key.String()+"\n"), 0o600)
}

// seal compresses and encrypts a text. The key's public half is on no remote, so only the person can make what unseal accepts.
func seal(key *age.X25519Identity, plain string) ([]byte, error) {
	var sealed bytes.Buffer
	encrypted, err := age.Encrypt(&sealed, key.Recipient())
	if err != nil {
		return nil, err
	}
	compressed := gzip.NewWriter(encrypted)
	_, err = io.WriteString(compressed, plain)
	err = errors.Join(err, compressed.Close(), encrypted.Close())
	return sealed.Bytes(), err
}

func unseal(key *age.X25519Identity, sealed []byte) (string, error) {
	decrypted, err := age.Decrypt(bytes.NewReader(sealed), key)
	if err != nil {
		return "", err
	}
	expanded, err := gzip.NewReader(decrypted)
	if err != nil {
		return "", err
	}
	plain, err := io.ReadAll(expanded)
	return string(plain), err
}
