import pytest
import torch

from spacy_argmine.models._gru import last_states


@pytest.mark.parametrize("lengths", [[1], [2, 5, 1, 5, 3]])
def test_states_and_gradients_are_those_of_torchs_cell(lengths):
    torch.manual_seed(0)
    cell, rows = torch.nn.GRUCell(3, 4), torch.randn(sum(lengths), 3, requires_grad=True)
    expected = []
    for sequence in rows.split(lengths):
        state = None
        for row in sequence:
            state = cell(row, state)
        expected.append(state)
    ours, theirs = last_states(cell, rows, torch.tensor(lengths)), torch.stack(expected)
    torch.testing.assert_close(ours, theirs)
    leaves, direction = [rows, *cell.parameters()], torch.randn_like(ours)
    torch.testing.assert_close(*(torch.autograd.grad(y, leaves, direction) for y in (ours, theirs)))
