"""Write testdata/reranker.json: the scores that sentence-transformers gives some pairs of texts.

Run it by `make reference-vectors`, after changing QUESTIONS or PASSAGES.
"""

import json
from pathlib import Path

import sentence_transformers

MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
QUESTIONS = [
    "Why did we choose SQLite?",
    "what makes the nightly job time out",
    "refreshToken error",
    "缓存策略",
    "Who runs the café in São Paulo?",
]
PASSAGES = [
    "We chose SQLite because it needs no server.",
    "SQLite 3.45 is installed on the runners.",
    "The export holds a lock on the orders table, so the job that starts at 02:00 waits until its deadline passes.",
    'func (s *Store) refreshToken(ctx context.Context) error {\n\treturn fmt.Errorf("no %q: %w", s.id, err)\n}',
    "修改了缓存策略和redis配置。这样可以减少延迟。",
    "Zoë's café in São Paulo serves crème brûlée.",
    " ".join(f"Step {n} migrates the billing tables." for n in range(25)) + " The nightly job times out on the last.",
    "ok",
]


def main() -> None:
    """Score every passage for every question."""
    model = sentence_transformers.CrossEncoder(MODEL, device="cpu")
    reference = {
        "model": MODEL,
        "sentence_transformers": sentence_transformers.__version__,
        "passages": PASSAGES,
        "scores": {
            question: [round(float(score), 3) for score in model.predict([(question, passage) for passage in PASSAGES])]
            for question in QUESTIONS
        },
    }
    path = Path(__file__).parent / "testdata" / "reranker.json"
    path.write_text(json.dumps(reference, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
