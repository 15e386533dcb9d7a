"""The problems that results/ holds beyond those of `bemap all`, and the aims on them."""

from dataclasses import dataclass, field

MI = 1 << 20


@dataclass(frozen=True)
class Target:
    """The best stage should be `times` as fast as `against`, on a workload with these options.

    `against` is "roof", another row of the ladder, "default problem", or the name of a program
    that is no peer row and took `h100_ms` on an H100.
    """

    workload: str
    against: str
    times: float
    options: dict[str, int | str | bool] = field(default_factory=dict)
    h100_ms: float | None = None


ODD_IMAGE: dict[str, int | str | bool] = {"width": 8191, "height": 8191}

TARGETS = {
    "gpu": [
        Target("grayscale", "roof", 0.95),
        Target("grayscale", "default problem", 0.75, ODD_IMAGE),
        Target("gaussian", "npp_fixed_mask", 10),
        Target("gaussian", "npp_fixed_mask", 5, {"channels": 3}),
        Target("gaussian", "default problem", 0.75, ODD_IMAGE),
        Target("blackscholes", "roof", 0.95),
        Target("blackscholes", "torch.compile", 1, h100_ms=0.349),
        Target("montecarlo", "the original BEMAP", 5, h100_ms=3.29),
        Target("montecarlo", "curand", 1.5, {"options": 1, "paths": 1024 * MI}),
        Target("montecarlo", "curand_fast_math", 1.5, {"options": 1, "paths": 1024 * MI}),
        Target("matvec", "cublas", 0.97),
        Target("matvec", "roof", 0.9, {"rows": 32 * MI, "columns": 3}),
        Target("matvec", "roof", 0.9, {"rows": 2000003, "columns": 37, "transpose": True}),
        Target("matvec", "roof", 0.9, {"rows": 400000, "columns": 201, "transpose": True}),
        Target("matvec", "roof", 0.9, {"rows": 9001, "columns": 9001, "transpose": True}),
        Target("matvec", "default problem", 1.8, {"storage": "f16"}),
        Target("matvec", "default problem", 3.3, {"storage": "u8"}),
        Target("backprojection", "the original BEMAP", 10, h100_ms=41.5),
        Target("fbp", "04_texture", 2.5),
        Target("dbscan", "ArborX", 3, h100_ms=20.4),
        Target("dbscan", "ArborX", 3, {"distribution": "uniform"}, 12.5),
        Target("dbscan", "ArborX", 3, {"distribution": "filaments"}, 41.2),
        Target("barycenter", "GMlib", 1.5, h100_ms=0.222),
        Target("barycenter", "GMlib on a sorted copy", 1.5, {"shuffle": True}, 0.223),
    ],
    "cpu": [
        Target("grayscale", "opencv", 1),
        Target("gaussian", "opencv", 1.25),
        Target("gaussian", "opencv", 1.25, {"channels": 3}),
        Target("blackscholes", "native", 1.5, {"options": 16 * MI}),
        Target("montecarlo", "native", 1.5, {"paths": 8 * MI}),
        Target("matvec", "openblas", 0.95, {"rows": 8192, "columns": 8192}),
        Target("matvec", "openblas", 0.95, {"rows": 4 * MI, "columns": 16}),
        Target("backprojection", "reference", 60, {"rows": 1024, "columns": 1024}),
        Target("barycenter", "roof", 0.7),
    ],
}

# Problems with no aim: a small one and an odd one, the same for every device.
SMALL_AND_ODD = [
    "backprojection --rows 64 --columns 64",
    "backprojection --rows 701 --columns 1103",
    "barycenter --side 100",
    "barycenter --side 1777 --shuffle",
    "blackscholes --options 10000",
    "blackscholes --options 10000019",
    "dbscan --points 10000",
    "dbscan --points 3000017 --dimensions 3",
    "fbp --detectors 128",
    "fbp --detectors 1283 --angles 901",
    "gaussian --width 640 --height 480",
    "gaussian --width 5003 --height 3001 --channels 3",
    "grayscale --width 640 --height 480",
    "grayscale --width 5003 --height 3001",
    "matvec --rows 300 --columns 200",
    "matvec --rows 10007 --columns 5003",
    "montecarlo --options 10 --paths 100000",
    "montecarlo --options 37 --paths 5000011",
]

# And ten times the work of the device's default problem.
TENFOLD = {
    "gpu": [
        "backprojection --rows 3238 --columns 3238",
        "barycenter --side 9158",
        "blackscholes --options 500Mi",
        "dbscan --points 100M",
        "fbp --detectors 4412",
        "gaussian --width 25905",
        "grayscale --width 25905",
        "matvec --rows 51811 --columns 51811",
        "montecarlo --options 1280",
    ],
    "cpu": [
        "backprojection --rows 1619 --columns 1619",
        "barycenter --side 4579",
        "blackscholes --options 40Mi",
        "dbscan --points 120000",
        "fbp --detectors 552",
        "gaussian --width 12953",
        "grayscale --width 12953",
        "matvec --rows 12953 --columns 12953",
        "montecarlo --options 1280",
    ],
}
