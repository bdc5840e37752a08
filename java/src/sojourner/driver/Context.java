package sojourner.driver;

import java.lang.reflect.Executable;

/** Supplies the arguments of the methods and constructors that run for one test. */
interface Context {
    /** Returns all the arguments of a call, of which the first are given. */
    Object[] fill(Executable executable, Object[] given);
}
