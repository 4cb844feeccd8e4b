"""Fits the model to examples. Only this module needs scikit-learn, and play never imports it."""

import random
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB

from influence.rulesets.v20.reading.prose import examples, features, words
from influence.rulesets.v20.reading.prose.examples import AS_TYPED, MASK, Example
from influence.rulesets.v20.reading.prose.features import ROLES, Aim, Text
from influence.rulesets.v20.reading.prose.meaning import CHAT, UNREAD
from influence.rulesets.v20.reading.prose.model import (
    BIAS,
    Model,
    Table,
    aim_column,
    feature_value,
)

# These were chosen by holding out each writer in turn.
_ACTION_C = 30.0
_SMOOTHING = 0.01
_OF_BAYES = 0.55
_AIM_PENALTY = 0.6
_AIM_STEPS = 60
_LEAST_USES = 2
_SHARE_RETOLD = 0.4

_STRANGER = re.compile(f"{AS_TYPED}(?!.*{MASK.pattern})")


class _Question(NamedTuple):
    """Which of an example's aims is its target, or its place."""

    column: int
    aims: list[Aim]
    right: list[bool]


def train(given: Sequence[Example]) -> Model:
    texts = [example.masked() for example in given]
    ordinary = {
        words.stem(word.key)
        for text in texts
        for word in text.words
        if word.key.isalpha() and not word.capital and not word.name
    }
    kinds = tuple(sorted({example.action for example in given}))
    actions, aims = _fit_actions(given, texts), _fit_aims(given, texts, kinds)
    return Model(kinds, actions, aims, frozenset(ordinary), examples.fingerprint())


def _with_strangers(given: Sequence[Example]) -> Iterator[Example]:
    """Some of the examples again, with another's "the mayor" or "the old mill" for each name."""
    # Few examples aim at something unknown to the game, so the model would learn to drop it.
    chance = random.Random(0)
    labels = {"PERSON": [each.target for each in given], "PLACE": [each.place for each in given]}
    phrases = {kind: [each for each in labels[kind] if _STRANGER.match(each)] for kind in labels}
    for example in given:
        masks = (mask for mask in MASK.finditer(example.text) if phrases.get(mask[1]))
        cast = {mask[0]: chance.choice(phrases[mask[1]]) for mask in masks}
        if cast and chance.random() < _SHARE_RETOLD:
            parts = (cast.get(part, part) for part in re.split(r"\b", example.text))
            text = "".join(part.removeprefix(AS_TYPED) for part in parts)
            target, place = (cast.get(label, label) for label in (example.target, example.place))
            yield example._replace(text=text, target=target, place=place)


def _matrix(rows: Sequence[Collection[str]], known: Collection[str]) -> Any:
    return CountVectorizer(analyzer=list, vocabulary=known, dtype=float).transform(rows)


def _common(rows: Iterator[Collection[str]]) -> list[str]:
    uses = Counter(feature for row in rows for feature in row)
    return sorted(feature for feature, count in uses.items() if count >= _LEAST_USES)


def _fit_actions(given: Sequence[Example], texts: Sequence[Text]) -> Table:
    rows = [features.of_action(text) for text in texts]
    known = _common(iter(rows))
    present = _matrix(rows, known)
    rarity = TfidfTransformer().fit(present).idf_
    rarity /= np.average(rarity, weights=present.sum(axis=0).A1)
    matrix = (
        sparse.diags([feature_value(len(row)) for row in rows]) @ present @ sparse.diags(rarity)
    )
    attacks = [n for n, example in enumerate(given) if example.action == "attack"]
    kinds = _fit(matrix, [example.action for example in given])
    force = _fit(matrix[attacks], [given[n].force == "lethal" for n in attacks])
    weights = np.vstack([kinds, force]) * np.append(rarity, 1)
    return Table.of(dict(zip([*known, BIAS], weights.T.tolist(), strict=True)))


def _fit(matrix: Any, answers: Sequence[object]) -> Any:
    """A logistic regression, plus some naive Bayes, which does better on rare words."""
    regression = LogisticRegression(C=_ACTION_C, max_iter=300).fit(matrix, answers)
    bayes = MultinomialNB(alpha=_SMOOTHING).fit(matrix, answers).feature_log_prob_
    bayes = np.diff(bayes, axis=0) if len(bayes) == 2 else bayes - bayes.mean(axis=0)
    slopes = regression.coef_ + _OF_BAYES * bayes
    return np.column_stack([slopes, regression.intercept_])


def _fit_aims(given: Sequence[Example], texts: Sequence[Text], kinds: Sequence[str]) -> Table:
    """A conditional logit: an example's aims compete, which scikit-learn has no model for.

    A weight is the sum of three: one shared by all columns, one for the role, and the column's.
    """
    asked = [each for pair in zip(given, texts, strict=True) for each in _questions(*pair, kinds)]
    known = _common({f for aim in each.aims for f in aim.features} for each in asked)
    asked += (q for each in _with_strangers(given) for q in _questions(each, each.masked(), kinds))
    plain = _matrix([aim.features for each in asked for aim in each.aims], known).tocoo()
    sizes = [len(each.aims) for each in asked]
    columns = np.repeat([each.column for each in asked], sizes)
    shape = (len(ROLES) * len(kinds), len(known))
    used, cells = np.unique(columns[plain.row] * shape[1] + plain.col, return_inverse=True)
    matrix = sparse.csr_array((plain.data, (plain.row, cells)))
    # `sharing` turns the fitted parameters into the weight of each cell that is used.
    column, feature = np.divmod(used, shape[1])
    role = column // len(kinds)
    parts = [feature, (1 + role) * shape[1] + feature, 3 * shape[1] + np.arange(len(used))]
    cell = np.tile(np.arange(len(used)), len(parts))
    sharing = sparse.csr_array((np.ones(len(cell)), (cell, np.concatenate(parts))))
    right = np.concatenate([each.right for each in asked])
    starts = np.cumsum([0, *sizes[:-1]])

    def loss(parameters: Any) -> tuple[float, Any]:
        scores = matrix @ (sharing @ parameters)
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-300
        every, good = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        error = odds / np.repeat(every, sizes) - odds * right / np.repeat(good, sizes)
        value = np.log(every / good).sum() + _AIM_PENALTY * (parameters @ parameters)
        return value, sharing.T @ (matrix.T @ error) + 2 * _AIM_PENALTY * parameters

    start, options = np.zeros(sharing.shape[1]), {"maxiter": _AIM_STEPS}
    fitted = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
    shared = fitted[: 3 * shape[1]].reshape(3, -1)
    weights = shared[0] + np.repeat(shared[1:], len(kinds), axis=0)
    weights.flat[used] += fitted[3 * shape[1] :]
    return Table.of(dict(zip(known, weights.T.tolist(), strict=True)))


def _questions(example: Example, text: Text, kinds: Sequence[str]) -> Iterator[_Question]:
    if example.action in (UNREAD, CHAT):
        return
    every = features.aims(text)
    for role, label in zip(ROLES, (example.target, example.place), strict=True):
        aims = [aim for aim in every if role in aim.roles]
        labels = [_label(aim, example, text) for aim in aims]
        wanted = label.lower() if label.startswith(AS_TYPED) else label
        if wanted not in labels:
            wanted = {"ME": examples.NOTHING, "HOME": "home"}.get(label, "")
        if wanted in labels:
            column = aim_column(kinds, role, example.action)
            yield _Question(column, aims, [each == wanted for each in labels])


def _label(aim: Aim, example: Example, text: Text) -> str:
    """How an example's file would write this aim."""
    if aim.name:
        return aim.name.targets[0].label
    if aim.kind == "phrase":
        typed = example.text[text.words[aim.first].start : text.words[aim.last].end]
        return AS_TYPED + typed.lower()
    return "home" if aim.kind == "home" else examples.NOTHING
