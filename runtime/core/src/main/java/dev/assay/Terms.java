package dev.assay;

/** How a caller spells Assay's settings. An error or a warning gives its remedy in these terms. */
public enum Terms {
    /** {@code --column prediction=output} */
    FLAGS,
    /** {@code column("prediction", "output")} */
    JAVA,
    /** <code>"columns": {"prediction": "output"}</code>, in errors. Reports stay the same as the command line's. */
    JSON,
    /** <code>columns={"prediction": "output"}</code> */
    PYTHON
}
