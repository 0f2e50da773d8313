"""One resident program in its sandbox."""

from harness.execution.program import Program
from harness.execution.resident.exchange import MIDDLE, MOST_OUTPUT_BYTES, Cases, Exchange, Results
from harness.execution.resident.ways import NotResident
from harness.execution.run.sandbox import Sandbox
from harness.execution.run.verdicts import MEGABYTE
from harness.model import Limits

COMPLAINT_BYTES = 200


class LeavesFiles(NotResident):
    """No way of keeping it resident empties its folder between cases."""


class Resident:
    def __init__(self, sandbox: Sandbox, program: Program, limits: Limits) -> None:
        self.idle_bytes = 0
        self._sandbox = sandbox
        self._exchange = Exchange(sandbox.exchange.descriptor)
        self._program = program
        self._command = program.command(limits)
        self._memory = int((limits.megabytes + program.overhead_megabytes) * MEGABYTE)
        self._losses_left = 0

    def close(self) -> None:
        self._exchange.close()
        self._sandbox.close()

    def run(self, cases: Cases, limits: Limits, most_losses: int) -> Results:
        """Raises NotResident, and WorkerLost. After either it is of no more use."""
        results, self._losses_left = Results(), most_losses
        self._run_part(cases, limits, results)
        return results

    def _run_part(self, cases: Cases, limits: Limits, results: Results) -> None:
        output = min(int(limits.output_megabytes * MEGABYTE), MOST_OUTPUT_BYTES)
        start = len(results)
        if self._exchange.load(cases, output, self._memory):
            while len(results) - start < len(cases) and self._losses_left:
                self._run_round(cases, len(results) - start, limits.seconds, results)
        elif len(cases) > 1:
            half = len(cases) // 2
            self._run_part(cases.part(0, half), limits, results)
            self._run_part(cases.part(half, len(cases)), limits, results)
        results.skip(start + len(cases) - len(results))

    def _run_round(self, cases: Cases, first: int, seconds: float, results: Results) -> None:
        sandbox, exchange, program = self._sandbox, self._exchange, self._program
        folders = [name.removesuffix("/") + "/" for name in cases.folders]
        sandbox.prepare("", dict.fromkeys([*cases.files, *folders], ""))
        given = set(sandbox.scratch.iterdir())
        exchange.go_on_from(first)
        # The kernel's limit on files is fixed as the program starts. The shim holds each case to the caller's.
        status, refusal, vouched, self.idle_bytes = sandbox.resume(
            self._command, dict(program.environment), program.access, float(seconds), self._memory, MIDDLE
        )
        if refusal:
            raise NotResident(refusal)
        if not exchange.has_started:
            complaint = sandbox.stderr.read(0, COMPLAINT_BYTES).strip().partition("\n")[0]
            raise NotResident(f"its shim did not start: {complaint or f'status {status}'}")
        if status == 0:
            raise NotResident("it ends its process in a way that the shim cannot take over")
        if set(sandbox.scratch.iterdir()) - given or not sandbox.tidy():
            raise LeavesFiles("it leaves files, which the next case would find")
        if not exchange.read(first, vouched, results):
            raise NotResident("it writes outside its own memory")
        if status is not None:
            self._losses_left -= 1
            lost_until = min(max(exchange.cases_done, vouched) + 1, len(cases))
            results.skip(lost_until - vouched)
