import os
import time

import pytest

import gunbai
from gunbai import Board, Engine, Record, cluster
from gunbai._ray import on_loopback

ray = pytest.importorskip("ray")

SHARD = {"variant": "minishogi", "games": 2, "nodes": 50}


@pytest.fixture(scope="class")
def two_nodes():
    from ray.cluster_utils import Cluster

    with on_loopback():
        nodes = Cluster(initialize_head=True, head_node_args={"include_dashboard": False})
        try:
            nodes.add_node()
            ray.init(nodes.address)
            assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"] * 2
            yield
        finally:
            ray.shutdown()
            nodes.shutdown()


@pytest.mark.usefixtures("two_nodes")
class TestOnTwoNodes:
    def test_self_play_survives_a_lost_worker(self, tmp_path, monkeypatch):
        attempts = tmp_path / "attempts"
        attempts.mkdir()

        def nodes_at_work():
            return {attempt.name.split("-")[1] for attempt in attempts.iterdir()}

        def play_or_die(seed, **settings):
            is_first_attempt = not list(attempts.glob(f"{seed}-*"))
            (attempts / f"{seed}-{ray.get_runtime_context().get_node_id()}-{os.getpid()}").touch()
            # The shards are so small that one node could finish them before the other has begun.
            deadline = time.monotonic() + 120
            while len(nodes_at_work()) < 2 and time.monotonic() < deadline:
                time.sleep(0.05)
            shard = gunbai.play_shard(seed, **settings)
            if seed == 7 and is_first_attempt:
                os._exit(1)
            return shard

        monkeypatch.setattr(cluster, "play_shard", play_or_die)
        counts = []
        files = cluster.self_play(
            tmp_path / "run", range(16), progress=lambda *both: counts.append(both), **SHARD
        )

        assert [file.read_bytes() for file in files] == [
            gunbai.play_shard(seed, **SHARD) for seed in range(16)
        ]
        assert sorted((tmp_path / "run").iterdir()) == files
        assert counts == [(done, 16) for done in range(1, 17)]
        assert len(list(attempts.glob("7-*"))) == 2
        assert len(nodes_at_work()) == 2

    def test_self_play_redoes_only_what_is_missing_or_damaged(self, tmp_path):
        files = cluster.self_play(tmp_path, range(3), **SHARD)
        shards, counts = [file.read_bytes() for file in files], []
        files[0].unlink()
        files[1].write_bytes(shards[1][:-1])
        assert (
            cluster.self_play(tmp_path, range(3), progress=lambda done, _: counts.append(done), **SHARD)
            == files
        )
        assert ([file.read_bytes() for file in files], counts) == (shards, [2, 3])

    def test_tuning_resumes(self, tmp_path):
        counts = []
        settings = {"variant": "minishogi", "nodes": 100, "progress": lambda done, _: counts.append(done)}
        early, late = (cluster.tune(tmp_path, pairs, **settings) for pairs in (2, 40))
        assert counts == list(range(1, 41))
        assert early != late == cluster.tune(tmp_path, 40, **settings)

    def test_a_match_is_repeatable(self):
        players = cluster.Player(depth=4, name="deep"), cluster.Player(level=1, depth=1, name="weak")
        result, again = (cluster.match(*players, pairs=3, variant="minishogi") for _ in range(2))
        assert result.wins > result.losses and result.wins + result.draws + result.losses == 6
        assert [game.headers["First"] for game in result.games].count("deep") == 3
        assert [game.moves for game in result.games] == [game.moves for game in again.games]

    def test_a_folder_is_reviewed_past_a_bad_file(self, tmp_path):
        board, folder = Board("startpos moves 7g7f 3c3d 8h3c+"), tmp_path / "games"
        (folder / "club").mkdir(parents=True)
        Record(board).save(folder / "club" / "good.kif")
        (folder / "bad.csa").write_text("not a record")
        result = cluster.review(folder, tmp_path / "out", nodes=500)
        assert result.reviews == {folder / "club" / "good.kif": [Engine(hash_mb=16).review(board, nodes=500)]}
        assert list(result.errors) == [folder / "bad.csa"]
        assert "better was" in (tmp_path / "out" / "club" / "good.kif.1.pgn").read_text(encoding="utf-8")

    def test_a_workers_complaint_arrives_as_it_was_raised(self):
        with pytest.raises(ValueError, match=r"^an engine has no limit"):
            cluster.match(cluster.Player(), cluster.Player(), pairs=1)


def test_without_an_address_a_local_cluster_comes_and_goes(tmp_path):
    addresses = set()

    def note_addresses(done, total):
        addresses.update(node["NodeManagerAddress"] for node in ray.nodes())

    [file] = cluster.self_play(tmp_path, [5], progress=note_addresses, **SHARD)
    assert file.read_bytes() == gunbai.play_shard(5, **SHARD)
    assert addresses == {"127.0.0.1"} and not ray.is_initialized()
