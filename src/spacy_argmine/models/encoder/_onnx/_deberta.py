"""DeBERTa's attention, rewritten for an export, in which an input is one row with no padding.

Transformers' own projects all 512 relative positions in each layer of each pass, and scores every
piece against them. Here they are projected once, and a pass takes only those in its reach.
"""

from typing import Any

import torch
from torch import Tensor, nn


def replace_attention(model: Any) -> None:
    """Give a DeBERTa v3 the attention below. Any other model stays as it is."""
    config = model.config
    if config.model_type != "deberta-v2" or not config.relative_attention:
        return
    if getattr(config, "share_att_key", False) and set(config.pos_att_type) == {"c2p", "p2c"}:
        for layer in model.encoder.layer:
            positions = model.encoder.get_rel_embedding()
            layer.attention.self = _Attention(layer.attention.self, positions)


class _Attention(nn.Module):
    def __init__(self, stock: Any, positions: Tensor) -> None:
        super().__init__()
        self.heads, self.size = stock.num_attention_heads, stock.attention_head_size
        self.middle = len(positions) // 2
        parts = stock.query_proj, stock.key_proj, stock.value_proj
        self.project = nn.Linear(positions.shape[1], 3 * self.heads * self.size)
        self.project.weight = nn.Parameter(torch.cat([part.weight for part in parts]))
        self.project.bias = nn.Parameter(torch.cat([part.bias for part in parts]))
        for weights in self.project.parameters():
            weights[: self.heads * self.size] /= (3 * self.size) ** 0.5  # The scale of all scores.
        queries, keys, _ = self._by_head(positions)
        self.queries, self.keys = nn.Parameter(queries.clone()), nn.Parameter(keys.clone())

    def forward(self, hidden: Tensor, *_: Any, relative_pos: Tensor, **__: Any) -> tuple:
        queries, keys, values = self._by_head(hidden)
        scores = (
            queries @ keys.transpose(1, 2)
            + self._against(queries, self.keys, relative_pos)
            + self._against(keys, self.queries, -relative_pos).transpose(1, 2)
        )
        mixed = scores.softmax(-1) @ values
        return mixed.transpose(0, 1).reshape(1, -1, self.heads * self.size), None

    def _by_head(self, rows: Tensor) -> tuple[Tensor, ...]:
        projected = self.project(rows).view(-1, 3 * self.heads, self.size)
        return projected.transpose(0, 1).split(self.heads)

    def _against(self, pieces: Tensor, positions: Tensor, distances: Tensor) -> Tensor:
        """Return each piece's score with the position at which each other piece lies from it."""
        rows = (distances + self.middle).clamp(0, 2 * self.middle - 1)
        first, last = rows.min(), rows.max()
        scores = pieces @ positions[:, first : last + 1].transpose(1, 2)
        return scores.gather(2, (rows - first).expand(self.heads, -1, -1))
