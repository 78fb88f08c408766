package dev.assay.server;

/** The heap, or the disk, that the requests in flight may fill between them. Nothing waits for it, so nothing can deadlock. */
final class Budget {
    private final long total;
    private final String remedy;
    private long used;

    Budget(long total, String remedy) {
        this.total = total;
        this.remedy = remedy;
    }

    Claim claim() {
        return new Claim();
    }

    synchronized double shareUsed() {
        return used / (double) total;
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
            synchronized (Budget.this) {
                if (held + bytes > total) {
                    throw Refusal.tooLarge("the request needs more than the " + (total >> 20)
                            + " MiB that this server has for requests. " + remedy);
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
            synchronized (Budget.this) {
                used -= held;
                held = 0;
            }
        }
    }
}
