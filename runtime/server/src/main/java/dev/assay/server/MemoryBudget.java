package dev.assay.server;

/** The heap that the requests in flight may fill between them. Nothing waits for it, so nothing can deadlock. */
final class MemoryBudget {
    private final long total;
    private long used;

    MemoryBudget(long total) {
        this.total = total;
    }

    Claim claim() {
        return new Claim();
    }

    /** One request's share, which grows as more is known of the request. */
    final class Claim implements AutoCloseable {
        private long held;

        /**
         * Takes more of the budget.
         *
         * @throws Refusal 413 if the request could never fit, or 429 if it cannot fit now
         */
        void add(long bytes) {
            synchronized (MemoryBudget.this) {
                if (held + bytes > total) {
                    throw Refusal.tooLarge(
                            "the request needs more than the " + (total >> 20)
                                    + " MiB that this server has for requests. Send fewer rows at once, or give it a larger heap.");
                }
                if (used + bytes > total) {
                    throw Refusal.overloaded();
                }
                held += bytes;
                used += bytes;
            }
        }

        @Override
        public void close() {
            synchronized (MemoryBudget.this) {
                used -= held;
                held = 0;
            }
        }
    }
}
