"""`assay.reward`, called as TRL's GRPOTrainer calls it."""

import pickle

import assay
import pytest

ANSWERS = ["So it is $\\boxed{\\frac{1}{2}}$.", "The answer is 3."]


def as_trl_does(reward, completions, **columns):
    prompts = [[{"role": "user", "content": "What is half of one?"}]] * len(completions)
    extras = {"trainer_state": object(), "log_extra": print, "log_metric": print}
    return reward(
        prompts=prompts, completions=completions, completion_ids=[[7]] * len(completions), **columns, **extras
    )


@pytest.mark.parametrize("completions", [ANSWERS, [[{"role": "assistant", "content": text}] for text in ANSWERS]])
def test_texts_and_chat_score_alike_after_pickling(completions):
    reward = pickle.loads(pickle.dumps(assay.reward("math")))

    assert reward.__name__ == "math"
    assert as_trl_does(reward, completions, solution=["0.5", "0.5"]) == [1, 0]


def test_the_named_column_outranks_those_with_usual_names():
    reward = assay.reward("math", references="result")
    others = {name: ["3", "3"] for name in ("answer", "reference", "target", "output", "prediction", "key")}

    assert as_trl_does(reward, ANSWERS, result=[0.5, 0.5], **others) == [1, 0]
    with pytest.raises(assay.InputError, match='no column "result"'):
        as_trl_does(reward, ANSWERS, **others)


@pytest.mark.filterwarnings("ignore::assay.AssayWarning")
def test_a_row_without_gold_or_score_is_none_even_if_all_are():
    reward = assay.reward("accuracy")

    assert as_trl_does(reward, ["a", "a", "a", "b"], answer=[None, "", "a", "a"]) == [None, None, 1, 0]
    assert as_trl_does(reward, ["a", "b"], answer=["", ""]) == [None, None]
    assert as_trl_does(reward, ["a", "b"], answer=[None, None]) == [None, None]


def test_an_error_names_the_completion():
    with pytest.raises(assay.InputError, match=r"completions\[1\]"):
        as_trl_does(assay.reward("accuracy"), ["a", "b"], answer=[None, ["a", "b"]])


def test_a_value_or_a_function_can_be_the_reward():
    def echoes(prediction, prompt, bonus):
        return bonus * (prediction in prompt)

    assert as_trl_does(assay.reward("rouge1", key="rouge1.recall"), ["a"], reference=["a b"]) == [0.5]
    assert as_trl_does(assay.reward(echoes), ["half", "third"], bonus=[2, 2]) == [2, 0]
