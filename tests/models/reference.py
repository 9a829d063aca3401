"""Write testdata/reference.json: what sentence-transformers makes of some hard texts.

Run it by `make reference-vectors`, after changing TEXTS.
"""

import base64
import json
from pathlib import Path

import sentence_transformers

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = {
    "plain": "We chose SQLite because it needs no server.",
    "one word": "cache",
    "empty": "",
    "accents": "Zoë's café in São Paulo serves crème brûlée; Ærøskøbing, Łódź, İstanbul, Straße, Tiếng Việt.",
    "decomposed accents": "re\u0301sume\u0301 of a nai\u0308ve Zoe\u0308",
    "chinese": "修改了缓存策略和redis配置。这样可以减少延迟。",
    "japanese": "データベースの接続がタイムアウトしました。もう一度お試しください。",
    "korean": "데이터베이스 연결이 끊어졌습니다",
    "greek and cyrillic": "ΟΔΟΣ προς τη θάλασσα. Ошибка подключения к базе данных, ещё раз.",
    "arabic, hindi and thai": "فشل الاتصال بقاعدة البيانات डेटाबेस कनेक्शन विफल การเชื่อมต่อล้มเหลว",
    "go": 'func (s *Store) refreshToken(ctx context.Context) error {\n\treturn fmt.Errorf("no %q: %w", s.id, err)\n}',
    "shell": "grep -rn '^\\s*TODO' ~/src/*.{c,h} | awk -F: '{print $1}' && echo `date` >>/tmp/a_b.log 2>&1",
    "symbols": "5 € + 3 £ ≠ ½ × π² → “done” — ok… \U0001f680 ship\U0001f389it \uff46\uff55\uff4c\uff4c \ufb01le",
    "invisible": "\ufeffzero\u200bwidth soft\u00adhyphen no\u00a0break\u2028line\x0bv\x0cf\x85n \x1b[31mred\x00 \ufffd end",
    "reserved names": "[CLS] the [MASK] sat[SEP]down [sep] [UNK] [PAD] [unused1]",
    "long word": f"sha {'ab12' * 25} and {'ab12' * 25}c end",
    "over-long": " ".join(f"Step {n} migrates the billing tables." for n in range(70)) + " Then bake sourdough." * 20,
    "over-long chinese": "缓存策略需要修改。" * 40 + "今天天气很好。" * 20,
}


def main() -> None:
    """Embed every text, and keep its word pieces too."""
    model = sentence_transformers.SentenceTransformer(MODEL, device="cpu")
    cases = [
        {
            "name": name,
            "text": text,
            "pieces": " ".join(model.tokenizer.tokenize(text)),
            "vector": base64.b64encode(model.encode(text).astype("<f4").tobytes()).decode(),
        }
        for name, text in TEXTS.items()
    ]
    reference = {"model": MODEL, "sentence_transformers": sentence_transformers.__version__, "cases": cases}
    path = Path(__file__).parent / "testdata" / "reference.json"
    path.write_text(json.dumps(reference, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
