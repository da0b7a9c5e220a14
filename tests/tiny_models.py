"""Random checkpoints of the families whose tokenizers work on bytes."""

import torch
import transformers
from tokenizers.pre_tokenizers import ByteLevel


def save_gpt2(folder):
    """It has no padding piece, and puts nothing around a text or between two."""
    vocab = _bytes_after("<|endoftext|>")
    transformers.GPT2Tokenizer(vocab=vocab, merges=[]).save_pretrained(folder)
    config = transformers.GPT2Config(
        vocab_size=len(vocab), n_embd=16, n_layer=1, n_head=2, bos_token_id=0, eos_token_id=0
    )
    torch.manual_seed(0)
    transformers.GPT2LMHeadModel(config).save_pretrained(folder)
    return str(folder)


def save_roberta_classifier(folder):
    """It has a classification head, and no pooler."""
    vocab = _bytes_after("<s>", "<pad>", "</s>", "<unk>", "<mask>")
    transformers.RobertaTokenizer(vocab=vocab, merges=[]).save_pretrained(folder)
    config = transformers.RobertaConfig(
        vocab_size=len(vocab),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=16,
        max_position_embeddings=66,
    )
    torch.manual_seed(0)
    transformers.RobertaForSequenceClassification(config).save_pretrained(folder)
    return str(folder)


def _bytes_after(*special):
    return {piece: i for i, piece in enumerate([*special, *sorted(ByteLevel.alphabet())])}


def save_deberta(folder, tokenizer):
    """It has relative positions, and dropout."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(tokenizer)
    tokenizer.save_pretrained(folder)
    config = transformers.DebertaV2Config(
        vocab_size=len(tokenizer),
        hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=16,
        relative_attention=True,
        pos_att_type=["p2c", "c2p"],
        position_buckets=8,
        share_att_key=True,
        initializer_range=0.3,
    )
    torch.manual_seed(0)
    transformers.DebertaV2Model(config).save_pretrained(folder)
    return str(folder)


def of_pairs(wordpieces, pairs, max_length):
    return [wordpieces.join(*wordpieces.split(pair), max_length) for pair in pairs]
