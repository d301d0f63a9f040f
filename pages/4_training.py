"""Move a slider, and the network trains again."""

from ventana.core.settings import TRAINING_KEYS
from ventana.core.ui import live
from ventana.core.ui.frame import frame
from ventana.core.ui.names.training import Board, show_end, show_moment

with frame("training", ["m", "h", "block", "lr", "steps", "batch"], more=TRAINING_KEYS) as page:
    board = Board(page)
    if board.trail:
        show_moment(board)
    else:
        result = live.result(page, board.run, board.baselines, draw=board.draw)
        board.buttons.show_transport()
        with result:
            show_end(board)
