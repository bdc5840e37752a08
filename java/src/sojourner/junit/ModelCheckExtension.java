package sojourner.junit;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.opentest4j.TestAbortedException;

/** Puts a search in place of a test and its {@code @BeforeEach} and {@code @AfterEach} methods, which the search runs itself. */
final class ModelCheckExtension implements InvocationInterceptor {
    private static final Pattern INVOCATION = Pattern.compile("#(\\d+)]$");

    /** One command searches all the invocations of a template. */
    private final Map<ExtensionContext, List<Outcome>> templates = Collections.synchronizedMap(new WeakHashMap<>());

    @Override
    public void interceptBeforeEachMethod(Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        call.skip();
    }

    @Override
    public void interceptAfterEachMethod(Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        call.skip();
    }

    @Override
    public void interceptTestMethod(Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws IOException, InterruptedException {
        call.skip();
        for (Outcome outcome : search(context)) {
            judge(outcome, context);
        }
    }

    @Override
    public void interceptTestTemplateMethod(Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws IOException, InterruptedException {
        call.skip();
        ExtensionContext template = context.getParent().orElseThrow();
        List<Outcome> outcomes = templates.get(template);
        if (outcomes == null) {
            templates.put(template, outcomes = search(context));
        }
        Matcher id = INVOCATION.matcher(context.getUniqueId());
        int number = id.find() ? Integer.parseInt(id.group(1)) : 1;
        // A search that could not list the arguments has one outcome for them all, which is no proof.
        Outcome outcome = outcomes.get(Math.min(number, outcomes.size()) - 1);
        if (number > outcomes.size() && outcome.kind.isEmpty()) {
            throw new IllegalStateException("The search found only " + outcomes.size() + " sets of arguments. Give the test the same ones each time.");
        }
        judge(outcome, context);
    }

    @Override
    public <T> T interceptTestFactoryMethod(Invocation<T> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        call.skip();
        throw new IllegalStateException("@ModelCheck cannot check a @TestFactory. Move it to a class that is not marked.");
    }

    private static List<Outcome> search(ExtensionContext context) throws IOException, InterruptedException {
        Command command = new Command(context.getConfigurationParameter(Command.SETTING).orElse(null));
        return command.check(context.getRequiredTestClass(), context.getRequiredTestMethod());
    }

    private static void judge(Outcome outcome, ExtensionContext context) {
        switch (outcome.kind) {
            case "failure":
                throw outcome.asFailure(outcome.report);
            case "error":
                if (!marking(context).map(ModelCheck::allowIncomplete).orElse(false)) {
                    throw outcome.asFailure("Incomplete: no failure was found, but some executions were not explored.\n" + outcome.report
                            + "\nTo pass such a test, write @ModelCheck(allowIncomplete = true).");
                }
                System.err.println("Sojourner: " + outcome.name + " is incomplete. " + outcome.message);
                break;
            case "skipped":
                throw new TestAbortedException(outcome.message);
            default:
        }
    }

    private static Optional<ModelCheck> marking(ExtensionContext context) {
        return AnnotationSupport.findAnnotation(context.getElement(), ModelCheck.class).or(() -> context.getParent().flatMap(ModelCheckExtension::marking));
    }
}
