package org.netpuzzle;

import android.content.ContentProvider;
import android.content.ContentValues;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.ParcelFileDescriptor;
import android.provider.OpenableColumns;
import java.io.File;
import java.io.FileNotFoundException;

/**
 * Lets the app that the player chose read the picture that is being shared, and nothing else.
 *
 * <p>AndroidX's FileProvider does the same, but its library adds a permission to the manifest.
 */
public final class SharedPictures extends ContentProvider {
    /** Only the last part of the address is used, so no address leads out of the folder. */
    private File pictureAt(Uri uri) {
        String name = new File(String.valueOf(uri.getLastPathSegment())).getName();
        return new File(new File(getContext().getCacheDir(), "shared"), name);
    }

    @Override
    public boolean onCreate() {
        return true;
    }

    @Override
    public String getType(Uri uri) {
        return "image/png";
    }

    @Override
    public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
        File picture = pictureAt(uri);
        if (!mode.equals("r") || !picture.isFile()) {
            throw new FileNotFoundException(uri.toString());
        }
        return ParcelFileDescriptor.open(picture, ParcelFileDescriptor.MODE_READ_ONLY);
    }

    @Override
    public Cursor query(Uri uri, String[] columns, String where, String[] values, String order) {
        File picture = pictureAt(uri);
        String[] known = {OpenableColumns.DISPLAY_NAME, OpenableColumns.SIZE};
        MatrixCursor answer = new MatrixCursor(columns == null ? known : columns);
        answer.newRow().add(known[0], picture.getName()).add(known[1], picture.length());
        return answer;
    }

    @Override
    public Uri insert(Uri uri, ContentValues row) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int update(Uri uri, ContentValues row, String where, String[] values) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int delete(Uri uri, String where, String[] values) {
        return 0;
    }
}
